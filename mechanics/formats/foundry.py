"""Actors exported from Foundry VTT. A game that has a Foundry system says how to read one."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.prose import PRONOUNS_LIMIT, pronouns_from
from mechanics.skills import MOST_SKILLS
from mechanics.view import AnyView
from mechanics.wording import listed

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_MOST_READ = 50_000
"""Characters of one text. Splitting megabytes into words takes many times their size."""
_MOST_NAMED = 12


def some_of(names: Iterable[str]) -> str:
    """The first few names, for a note that stays short however many there are."""
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _MOST_NAMED
    return listed([*distinct[:_MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])


class Node:
    """A place in an actor's JSON. Anything may be missing there, and then reads as empty."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        """Foundry's forms sometimes save a list as an object with the keys 0, 1, 2."""
        values = list(self.value.values()) if isinstance(self.value, dict) else self.value
        return (Node(each, self.path) for each in (values if isinstance(values, list) else ()))

    @property
    def body(self) -> "Node":
        """An actor's or item's own fields. Before Foundry 10 they were called `data`."""
        return Node((self["system"] or self["data"]).value)

    @property
    def number(self) -> int | None:
        """Written as 2, "2", [2] or {"value": 2}. None if there is none, and refuses all else."""
        value = self.value.get("value") if isinstance(self.value, dict) else self.value
        if isinstance(value, list) and len(value) <= 1:
            value = value[0] if value else None
        if value is None or value == "":
            return None
        with suppress(TypeError, ValueError, OverflowError):
            if float(value).is_integer():
                return int(float(value))
        raise Refused(f"The file has something other than a whole number at {self.path}.")

    def text(self, limit: int = NAME_LIMIT, *, markup: bool = True) -> str:
        """The value as one plain line, without Foundry's HTML and links, and shortened to fit."""
        value = self.value[:_MOST_READ] if isinstance(self.value, str) else ""
        # JavaScript can cut an emoji in half, and no page or database takes half of one.
        value = value.encode(errors="replace").decode()
        if markup:
            value = html.unescape(_TAG.sub(" ", _LINK.sub(r"\1", value)))
        plain = " ".join(value.split())
        by_words = shorten(plain[: limit + 1], limit, placeholder="…")
        return f"{plain[: limit - 1]}…" if by_words == "…" else by_words


def skills_that_fit(
    found: Iterable[tuple[str, int | None]], view: AnyView, notes: list[str]
) -> dict[str, int]:
    """The skills that a sheet can hold, the first of each name. The rest go into `notes`."""
    rules, skills, skipped = view.ruleset.skills, dict[str, tuple[str, int]](), []
    for name, value in found:
        if name and value is not None:
            is_free = name.casefold() not in skills and len(skills) < MOST_SKILLS
            if is_free and rules.low <= value <= rules.high:
                skills[name.casefold()] = name, value
            else:
                skipped.append(f"{name} {value}")
    if skipped:
        notes.append(f"Skipped, as repeated or past the limits of a skill: {some_of(skipped)}.")
    return dict(skills.values())


def counter(name: str, value: int | None, most: int | None) -> dict[str, tuple[int, int | None]]:
    """A counter as a `Newcomer` takes it, and empty if the file has neither number."""
    if value is None:
        return {name: (most, most)} if most and most > 0 else {}
    most = most if most and most > 0 else None
    return {name: (max(0, min(value, most or value)), most)}


class FoundryActor(Node):
    @property
    def name(self) -> str:
        """Foundry keeps it as it was typed, so the brackets of "Ann <Red> Lee" are no HTML."""
        return self["name"].text(markup=False)

    @property
    def pronouns(self) -> str:
        """dnd5e has no box for them, so people use the one for gender. No gender implies any."""
        written = re.search(r"\w+(?: ?/ ?\w+)+", self.body["details.gender"].text(PRONOUNS_LIMIT))
        return written[0] if written and pronouns_from(written[0]) else ""

    @property
    def system(self) -> str:
        """The id of the game, which many files lack."""
        return (self["_stats.systemId"] or self["flags.exportSource.system"]).text()

    def items(self, kind: str) -> list[Node]:
        return [item for item in self["items"] if item["type"].value == kind]
