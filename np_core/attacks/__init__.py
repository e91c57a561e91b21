"""Attacks on a model: a tree search over moves, and gradient attacks."""
