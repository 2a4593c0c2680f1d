"""Speed, memory and the look of the cards. Run `make bench`; docs/performance.md has the method."""
