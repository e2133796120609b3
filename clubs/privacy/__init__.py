"""Keeping hidden and anonymised players' names out of text. Pure Python."""
