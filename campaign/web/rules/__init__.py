"""A campaign's rules page."""
