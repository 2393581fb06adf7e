"""Serving pictures, and the forms that change them."""
