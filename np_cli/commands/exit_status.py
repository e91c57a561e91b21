"""The exit statuses other than 0."""

FINDINGS, FAILURE, INTERRUPTED = 1, 2, 130
