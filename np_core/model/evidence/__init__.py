"""The one way from scores to an answer: normalize, combine, pool and decide."""
