"""What any part may need of the machine: errors, text, files, git, the store and workers."""
