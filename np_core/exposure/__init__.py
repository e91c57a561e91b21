"""What in a file gives its author away, and the fixes for it."""
