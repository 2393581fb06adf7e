"""A campaign's settings."""
