"""Whether one person wrote two sets of files, by the background alone."""
