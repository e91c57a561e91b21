"""A trained model, its calibration and its file. Each learner has a folder."""
