"""Solo, a made-up game: one player takes some of 5 tricks, and the first to 10 wins."""
