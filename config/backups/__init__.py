"""Backups that move between databases and releases. docs/backups.md describes the format."""

from config.backups.copies import copy_aside_before_migrating

__all__ = ["copy_aside_before_migrating"]
