"""The exit statuses other than 0."""

FINDINGS = 1
FAILURE = 2
INTERRUPTED = 130
