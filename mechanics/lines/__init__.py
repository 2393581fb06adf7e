"""Checks as people write them: `1/1d6 unnatural`, `Alertness +20`, `Ruth HP -1d6`."""
