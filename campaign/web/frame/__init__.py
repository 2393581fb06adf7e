"""What surrounds every page: the banner, and the poll that keeps it live."""
