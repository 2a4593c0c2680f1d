"""Read a finished PDF back and check it, knowing nothing of how it was made."""
