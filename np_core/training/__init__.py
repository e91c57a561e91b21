"""Fitting, evaluation, adversarial training and the audit; and finding the model for a check."""
