"""Keys for the rows that a GM adds to a game's tables."""

from collections.abc import Container

from django.utils.text import slugify

from mechanics.tables import OWN
from mechanics.view import AnyView


def new_key(name: str, taken: Container[str]) -> str:
    stem = OWN + slugify(name).replace("-", "_")[:28]
    return next(
        key for n in range(1, 10_000) if (key := stem if n == 1 else f"{stem}_{n}") not in taken
    )


def keys_in_use(view: AnyView) -> set[str]:
    """The row keys of every table, since the safety tools rule a row out by its key alone."""
    return {key for rows in view.ruleset.in_force.values() for key in rows.every}
