"""The one result that every output format shows, and what is done to it on the way there."""
