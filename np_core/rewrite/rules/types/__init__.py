"""Rules for written types."""
