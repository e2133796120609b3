"""The language switch, and translations that Django lacks."""
