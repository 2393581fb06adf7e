"""Logging in, signing up, invitations, and what the site's owner does for people."""
