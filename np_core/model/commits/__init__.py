"""A model of who writes what a repository's commits add."""
