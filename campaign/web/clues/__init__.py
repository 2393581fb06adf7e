"""The GM's clues, and what the party knows."""
