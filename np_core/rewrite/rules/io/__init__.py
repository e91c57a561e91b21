"""Rules for input and output."""
