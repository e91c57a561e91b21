"""What gives away the author of a project that is about to be published."""
