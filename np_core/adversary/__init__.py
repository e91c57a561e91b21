"""The attack: a tree search over behaviour-preserving moves."""
