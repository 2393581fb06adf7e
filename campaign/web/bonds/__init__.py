"""Whom bonds are with: linking them, marking someone dead or lost, and the map."""
