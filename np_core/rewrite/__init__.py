"""FastNorm: rules that rewrite a tree, and the engine that runs them to a normal form."""
