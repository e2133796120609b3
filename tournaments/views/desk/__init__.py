"""The organiser's pages. `state` reads what they show, and `actions` answers their buttons."""
