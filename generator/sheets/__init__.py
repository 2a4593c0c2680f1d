"""Paper and card: where each card, back and mark goes."""
