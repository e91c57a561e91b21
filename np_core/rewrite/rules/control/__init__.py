"""Rules for conditions, loops, blocks and calls."""
