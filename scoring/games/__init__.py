"""A folder for each game, listed in `scoring.rules.games`. docs/games.md says what one holds."""
