"""Requests and responses: who is asking, what they may send, and how a view answers."""
