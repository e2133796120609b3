"""Live updates: services `publish` on the bus, and the hub renders once and tells every viewer."""
