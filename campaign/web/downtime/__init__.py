"""Scenes that are played in words: something else in downtime, and the GM's questions."""
