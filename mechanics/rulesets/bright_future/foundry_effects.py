"""A dnd5e actor's values with its effects applied. An export holds them without."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mechanics.formats.foundry import FoundryActor, Node

_PLAIN = re.compile(r"[+-]?\d{1,3}")
_TRUTHS = {"true": 1, "false": 0}
_ITEM_ID = re.compile(r"Item\.(\w+)")
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
"""Before Foundry 14, a change gave its type as a place in this list."""
_TYPES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda stored, value: value,
}
"""The kinds of change, in the order in which Foundry applies them."""


class _Change(NamedTuple):
    effect: str
    type: str
    value: str

    @property
    def order(self) -> int:
        return list(_TYPES).index(self.type) if self.type in _TYPES else -1


class Effects:
    """Remembers what it applied and what it could not, for the preview."""

    def __init__(self, actor: FoundryActor) -> None:
        self.applied: list[str] = []
        self.skipped: list[str] = []
        self._changes: dict[str, list[_Change]] = defaultdict(list)
        for name, effect in _in_force(actor):
            for change in effect["changes"] or effect["system.changes"]:
                path = change["key"].text().removeprefix("system.").removeprefix("data.")
                self._changes[path].append(_Change(name, _type(change), formula(change["value"])))

    def on(self, path: str, stored: int) -> int:
        for change in sorted(self._changes[path], key=lambda each: each.order):
            # The system's own type switches a flag on or off.
            is_switch = change.type == "custom" and path.startswith("flags.")
            apply = _TYPES.get("override" if is_switch else change.type)
            value = plain_number(change.value)
            if apply and value is not None:
                stored = apply(stored, value)
                self.applied.append(change.effect)
            else:
                self.skipped.append(f"{change.effect} ({change.value})")
        return stored


def _type(change: Node) -> str:
    mode = change["mode"].value
    is_numbered = type(mode) is int and 0 <= mode < len(_MODES)
    return change["type"].text() or (_MODES[mode] if is_numbered else "")


def formula(node: Node) -> str:
    """Foundry keeps a bonus as text, or now and then as a number."""
    return str(node.value) if isinstance(node.value, int | float) else node.text()


def plain_number(text: str) -> int | None:
    text = text.replace(" ", "").lower()
    return int(text) if _PLAIN.fullmatch(text) else _TRUTHS.get(text)


def _in_force(actor: FoundryActor) -> Iterator[tuple[str, Node]]:
    # Older releases copy an item's effects to the actor, and the copy is the one that counts.
    idle = {item["_id"].text() for item in actor["items"] if not _in_use(item)}
    copied = set()
    for effect in actor["effects"]:
        origin = _ITEM_ID.search(effect["origin"].text(200))
        if origin:
            copied.add((origin[1], _name(effect)))
        if not effect["disabled"] and not (origin and origin[1] in idle):
            yield _name(effect) or "An effect", effect
    for item in filter(_in_use, actor["items"]):
        for effect in item["effects"]:
            is_copied = (item["_id"].text(), _name(effect)) in copied
            if effect["transfer"] and not effect["disabled"] and not is_copied:
                yield item["name"].text() or _name(effect), effect


def _name(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text()


def _in_use(item: Node) -> bool:
    """Attunement was once a number: 1 for required, and 2 for attuned."""
    body = item.body
    unattuned = body["attunement"].value in ("required", 1) and not body["attuned"]
    return body["equipped"].value is not False and not unattuned
