"""Sizes, then packing: silhouettes, a card's outline and a seed give each card's layout."""
