"""The GM's planned scenes."""
