"""`scan` and `robustness`: verdicts, claims and attacks on many files, gathered in one report."""
