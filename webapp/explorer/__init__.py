"""Checking any deck, the square, and why the game works."""
