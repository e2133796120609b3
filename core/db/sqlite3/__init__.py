"""Django's SQLite backend, with the number of variables that SQLite really allows."""
