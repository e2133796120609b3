"""What every API view shares: operations, shapes, parsing, lists, errors and the schema."""
