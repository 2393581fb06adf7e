"""The safety tools."""
