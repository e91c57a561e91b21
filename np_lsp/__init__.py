"""The language server. It is the only code that speaks the protocol."""
