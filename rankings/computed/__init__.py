"""Keeping the stored ratings equal to a fresh replay of the results. See docs/rankings.md."""
