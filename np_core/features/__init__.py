"""A tree or a text as features, and fingerprints that find copies."""
