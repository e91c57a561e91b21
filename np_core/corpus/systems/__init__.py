"""A reader for each course system's export."""
