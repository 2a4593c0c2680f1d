"""extras.pdf: the rules, a key of the symbols and a box."""
