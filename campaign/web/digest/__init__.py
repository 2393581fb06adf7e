"""For the GM: what the players have been doing, and what they have not."""
