"""The front end: from the bytes of a C or C++ file to our own tree, and back to text."""
