// Each game's static/<game>/game.js adds itself here, under its name. docs/games.md lists its parts.

export const games = {};
