"""The linear learner, which is the default."""
