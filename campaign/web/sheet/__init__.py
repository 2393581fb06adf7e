"""A character's own pages."""
