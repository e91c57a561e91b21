"""What a crowd of programmers shows: the counts that every model starts from."""
