"""Dice for whatever the rules do not cover."""
