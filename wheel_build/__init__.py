"""Builds the compiled engine into a wheel."""
