"""Tarneeb: bid for 7 to 13 tricks, and race to the target."""
