"""Labelled samples from folders, a CSV file or git history, and their folds."""
