"""Finite projective planes: which symbols go on which card."""
