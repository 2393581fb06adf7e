"""The benchmark behind docs/figures.md. It is no part of the installed package."""
