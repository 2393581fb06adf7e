"""Frayed on a phone's home screen, and turning its notifications on and off."""
