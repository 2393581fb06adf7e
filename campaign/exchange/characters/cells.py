"""What people type into a spreadsheet's cells, as the values that the rules take."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from campaign.models.users import fold
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Choice, Field, Flag, Lines, Number
from mechanics.game import DisorderKind
from mechanics.skills import HIGHEST_COUNT, UsualCounter
from mechanics.view import AnyView
from mechanics.wording import listed

_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
_RULED_OFF = re.compile(r"```\w*|[-=_*]{3,}")
_NOTHING = frozenset({"", "-", "–", "—", "n/a"})
_NONE = frozenset({"none", "noneyet", "nil", "nothing"})
_NO_ITEM = _NONE | {"no", "0"}
_LONE_NUMBER = re.compile(r"[+-]?\d{1,2}")
_OUT_OF = re.compile(r"(\d+(?:[.,]\d)?) ?(?:/|of) ?(\d+)")
_BRACKETED = re.compile(r"([^()\[\]]+)[(\[]([+-]?\d+)[)\]]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[a-z]{3}|[a-z]{3}-\d\d?|\d\d?/\d\d?/\d{2,4}")
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?")
_BOND = re.compile(r"(.+?) ?(?:[:=] ?([-+]?[\d.,]+)|\(([-+]?[\d.,]+)\))")
_NAMED_NUMBER = re.compile(
    r"(.+?[ :=]) ?(?:([-+−$]?\d[\d.,]*(?: ?%| ?(?:/|of) ?\d+)?)|\(([-+−]?\d+%?)\))\.?"
)
_AFTER_A_NUMBER = re.compile(r"(?<=[\d%)]),(?!\d)")
_BETWEEN_ITEMS = re.compile(r"[;|\r\n]")
_AFTER_A_STRENGTH = re.compile(r"(?<=[\d)]),(?!\d)")


def plain(text: str) -> str:
    """The form in which headers and choices are compared."""
    return re.sub(r"[\W_]", "", fold(text))


def is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _NOTHING or bool(_RULED_OFF.fullmatch(cell.strip()))


def says_none(cell: str, field: Field) -> bool:
    """Whether the cell means "nothing". It does not if “None” may be one of the choices."""
    return plain(cell) in _NONE and not isinstance(field, Choice)


def lone_number(cell: str) -> int | None:
    return int(text) if _LONE_NUMBER.fullmatch(text := _figures(cell)) else None


def value_of(field: Field, cell: str, view: AnyView, decimal_mark: str = ".") -> Any:
    """The cell's value, checked by its field."""
    value: object = " ".join(cell.split())
    if isinstance(field, Number):
        value = _number(field, cell, view, decimal_mark)
    elif isinstance(field, Flag):
        value = _FLAGS.get(cell.strip().casefold())
        if value is None:
            raise field.refuse(f"must be yes or no, not {quoted(cell)}")
    elif isinstance(field, Lines):
        value = _items(cell)
    elif isinstance(field, Choice):
        value = next((to for word, to in field.synonyms if plain(word) == plain(cell)), value)
        for item in field.offered(view):
            if plain(cell) in (plain(str(item.value)), plain(item.label)):
                value = item.value
    return field.clean(value, view)


def bonds_in(cell: str, view: AnyView) -> Iterator[dict[str, Any]]:
    """The bonds read from "Mara: 4; The old mill"."""
    for item in _items(cell):
        for bond in _AFTER_A_STRENGTH.split(item) if _BOND.fullmatch(item) else [item]:
            if found := _BOND.fullmatch(bond.strip()):
                strength = value_of(Number("A bond's strength", 0), found[2] or found[3], view)
                yield {"name": found[1], "strength": strength}
            else:
                yield {"name": bond}


def disorders_in(cell: str, view: AnyView) -> Iterator[dict[str, Any]]:
    """The disorders in "Addiction; Minor: Counts the doors": a kind, and maybe its own name."""
    kinds = view.ruleset.disorder_kinds(view)
    own = [kind for kind in kinds if kind.custom]
    known = {plain(name): kind for kind in kinds for name in _names(kind)}
    for item in _items(cell):
        prefix, _, name = item.partition(":")
        parts = [plain(part) for part in item.split(",")]
        if plain(item) in known:
            yield {"kind": known[plain(item)].key}
        elif plain(prefix) in known:
            yield {"kind": known[plain(prefix)].key, "name": name}
        elif all(part in known for part in parts):
            yield from ({"kind": known[part].key} for part in parts)
        elif len(own) == 1:
            yield {"kind": own[0].key, "name": item}
        else:
            ways = listed((quoted(f"{kind.tag or kind.key}: {item}") for kind in own), "or")
            word = view.ruleset.disorder_word
            raise Refused(f"{quoted(item)} is no {word} of this game. For your own, write {ways}.")


def named_numbers(cell: str) -> Iterator[tuple[str, str]]:
    """Each name and number from "Search 40%, Drive: 30; HP 9/12"."""
    for item in _items(cell):
        for part in filter(None, map(str.strip, _AFTER_A_NUMBER.split(item))):
            if not (found := _NAMED_NUMBER.fullmatch(part[: 2 * NAME_LIMIT + 1])):
                raise Refused(f"{quoted(part)} needs a name and then a number.")
            yield found[1].strip(" :="), found[2] or found[3]


def skill_in(cell: str, view: AnyView) -> int:
    rules = view.ruleset.skills
    number = Number("A skill", rules.low, rules.high)
    return int(value_of(number, cell.strip().removesuffix("%"), view))


def counter_in(cell: str, usual: UsualCounter | None, view: AnyView) -> tuple[int, int | None]:
    """A value and a maximum. With one number, a usual counter is full; another has no maximum."""
    number, both = Number("A counter", 0, HIGHEST_COUNT), _OUT_OF.fullmatch(_figures(cell))
    value = int(value_of(number, cell, view))
    if both and value > int(both[2]):
        raise Refused(f"{quoted(cell)} is more than its maximum.")
    return value, int(both[2]) if both else usual and (usual.maximum or value)


def _names(kind: DisorderKind) -> tuple[str, ...]:
    return (kind.key, kind.name, *([kind.tag] if kind.custom and kind.tag else []))


def _items(cell: str) -> list[str]:
    items = (" ".join(item.split()) for item in _BETWEEN_ITEMS.split(cell))
    return [item for item in items if not is_blank(item) and plain(item) not in _NO_ITEM]


def _figures(cell: str) -> str:
    return fold(cell).replace("−", "-").strip().strip("$ ")


def _one_of_two(field: Number, text: str) -> str:
    """The field's number from “4/9”, “16 (+3)”, “+3 (16)” or “Good (+3)”."""
    if found := _OUT_OF.fullmatch(text):
        return found[2 if field.is_maximum else 1]
    if found := _BRACKETED.fullmatch(text):
        before, within = found[1].strip(), found[2]
        modifier_first = field.from_modifier and before.startswith(("+", "-", "0"))
        maximum_second = field.is_maximum and within.isdigit()
        return within if before.isalpha() or modifier_first or maximum_second else before
    return text


def _number(field: Number, cell: str, view: AnyView, decimal_mark: str) -> float:
    text = _one_of_two(field, _figures(cell))
    if _DATE.fullmatch(text):
        raise field.refuse(
            f"is the date {quoted(cell)}. A spreadsheet makes one of “4/9”: write just one number"
        )
    decimal = float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None
    grouped = _GROUPED.fullmatch(text)
    if grouped is None:
        if decimal is None:
            raise field.refuse(f"must be a number, not {quoted(cell)}")
        return decimal
    digits, mark, fraction = grouped.groups("")
    thousands = float(digits.replace(mark, "") + fraction.replace(",", "."))
    # "1.000" is one or a thousand. What the field can hold often settles which.
    if decimal is None or (_fits(field, thousands, view) and mark != decimal_mark):
        return thousands
    if _fits(field, thousands, view):
        if _fits(field, decimal, view):
            raise field.refuse(f"could be {decimal:g} or {thousands:.0f}. Write it as one of those")
        return thousands
    return decimal


def _fits(field: Number, value: float, view: AnyView) -> bool:
    with suppress(Refused):
        field.clean(value, view)
        return True
    return False


def quoted(cell: str) -> str:
    return f"“{cell.strip()[:NAME_LIMIT]}”"
