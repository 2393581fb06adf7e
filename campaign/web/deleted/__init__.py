"""Deleted campaigns, while their owner can still recover them."""
