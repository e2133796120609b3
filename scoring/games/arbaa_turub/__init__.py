"""Arba'a Turub: win two hands in a row, the second with more tricks than the first."""
