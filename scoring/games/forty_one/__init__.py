"""41, also called 400 and Syrian Tarneeb: partners sit opposite, but bid and score alone."""
