"""What every API view shares: parsing, lists and errors."""
