"""Packs, pictures and words become symbols: artwork with a silhouette."""
