"""How large a vault may be. docs/notes.md states the same figures."""

from campaign.exchange.limits import MEGABYTE

VAULT = 500 * MEGABYTE
"""Both as a zip, and as notes and pictures once they are unpacked."""
TEXT = 75 * MEGABYTE
NOTE = 1 * MEGABYTE
FILES = 30_000
NOTES = 12_000
INNER_ZIPS = 50
