"""Undoing, taking an undo back, and striking."""
