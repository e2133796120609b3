"""The baselines: what the same server can do with none of Kaboot in the way."""
