"""The pages of the world: reading, writing and showing them."""
