"""The settings, the choice of files, and the one analysis call."""
