"""The web server: the ASGI router, its thread pools, health and security."""
