"""Rules for what a file declares."""
