"""What a habit is, and a module for each family of them: how to spot them, and their fixes."""
