"""Whether two versions of a file are the same program. Nothing here knows of the fix that made one."""
