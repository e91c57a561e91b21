"""The passes that make the `strict` form: one spelling, shape and order for code that means the same."""
