"""Authorship attribution for C++ by normalize-and-predict."""
