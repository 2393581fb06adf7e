"""A campaign's own calendar."""
