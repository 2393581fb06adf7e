"""Any action of any game: its form, its odds, its dice and its result."""
