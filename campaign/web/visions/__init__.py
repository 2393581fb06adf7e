"""What only one character sees: the GM's pages for writing and revealing it."""
