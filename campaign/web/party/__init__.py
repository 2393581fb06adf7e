"""A campaign's front page."""
