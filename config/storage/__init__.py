"""The data folder, and keeping its database migrated and clear of abandoned rows."""
