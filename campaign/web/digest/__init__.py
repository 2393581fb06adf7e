"""The GM's digest: what the players have been doing, and what they have not."""
