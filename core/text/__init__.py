"""Tidying, comparing and isolating the text that people type."""
