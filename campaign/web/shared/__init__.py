"""What more than one feature needs. Nothing here imports a feature."""
