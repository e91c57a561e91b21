"""Recipes for models, and the measurement of their accuracy."""
