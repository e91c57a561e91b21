"""The terminal, and how results other than a report are shown."""
