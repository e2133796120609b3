"""What stands between the internet and the views. docs/security.md states the rules and limits."""
