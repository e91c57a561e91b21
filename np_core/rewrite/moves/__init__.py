"""The attack's moves: rewrites that disguise a program and keep its behaviour."""
