"""Transactions, prepared statements and the database backends."""
