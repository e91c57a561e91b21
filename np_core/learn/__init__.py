"""Corpora, features, learners, calibration, the model file and evaluation."""
