"""The normalizing rules: a module for each, with its explanation and examples."""
