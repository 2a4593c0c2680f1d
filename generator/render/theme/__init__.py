"""One look for the backs, the box, the rule cards and the key: `theme.py` comes first."""
