"""Building nodes, and changes to a tree that rules and moves share."""
