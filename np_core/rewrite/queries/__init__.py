"""Questions about a tree. Nothing here builds or changes one."""
