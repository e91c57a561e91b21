"""The exit statuses other than 0."""

INTERRUPTED = 130

FINDINGS, FAILURE = 1, 2
