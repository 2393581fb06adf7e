"""Building a game with forms."""
