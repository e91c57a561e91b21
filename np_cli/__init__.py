"""The `np-cli` commands and their renderers."""
