"""Backups that move between databases and releases. docs/backups.md describes the format."""
