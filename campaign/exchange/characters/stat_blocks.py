"""A character from a stat block, as it comes when copied from a book or a PDF.

The text is cut at each number. The words before a number are its label, and whatever has no label
that the game knows is listed as not read.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from campaign.exchange.characters import headers
from campaign.exchange.characters.cells import plain, quoted
from campaign.exchange.characters.skill_names import SkillNames
from mechanics.creation import ImportedCharacter, Newcomer
from mechanics.engine.creation import creation_fields, rehearse_arrival
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Number
from mechanics.inputs import fields_of
from mechanics.view import AnyView

LIMIT = 20_000
_LEAST_IN_A_TABLE = 3
_MOST_UNREAD = 40
_LONGEST_SKILL = 5
"""The most words in a skill's name."""

_NUMBER = re.compile(
    r"(?<![\w.(/+-])(?P<sign>[+-]?)(?P<digits>\d{1,3}(?:,\d{3})+|\d{1,9})(?![\w-]|[.,]\d)"
    r"(?P<percent> ?%)?(?: ?(?:/|of) ?(?P<most>\d{1,9})\b)?(?!/\d)(?:[ ]?\([\d d+/%-]{1,20}\))?"
)
_BEFORE_A_LABEL = re.compile(r"[,;•|.](?![^()]{0,40}\))")
_HEADING = re.compile(
    r"(?m)^(?:(?P<known>(?i:skills|bonds|combat|attacks|weapons|spells|equipment|actions|senses"
    r"|languages|saving throws|special training|motivations(?: and disorders)?))\b[ ]?[:.]?"
    r"|(?P<other>[^\W\d][^\d\n:,;(]{2,30}):(?![ \n]?[+-]?\d))"
)


class Part(Enum):
    OPENING = auto()
    SKILLS = auto()
    BONDS = auto()
    OTHER = auto()
    """Weapons, spells and the like, whose numbers are no scores."""


_PARTS = {"skills": Part.SKILLS, "languages": Part.SKILLS, "bonds": Part.BONDS}


def read_stat_block(
    text: str, view: AnyView, name: str = "", least: int = 1
) -> ImportedCharacter | None:
    """None unless the game knows `least` of its numbers. `name` replaces the block's own."""
    if len(text) > LIMIT:
        raise Refused(f"A stat block can have {LIMIT:,} characters at most.")
    block = _Block(view, SkillNames(view))
    lines = block.with_tables_unfolded(_lines(text))
    heading = block.take_name(lines)
    for part, words in _parts("\n".join(lines)):
        block.read(part, words)
    if len(block.sheet) + len(block.skills) + len(block.counters) < least:
        return None
    if not (name or heading):
        raise Refused(
            "The stat block does not begin with a name, so the character needs one.", "name"
        )
    newcomer = Newcomer(
        name=name or heading,
        sheet=block.sheet,
        skills=block.skills,
        counters=block.counters,
        bonds=tuple(block.bonds),
    )
    rehearse_arrival(newcomer, view)
    return ImportedCharacter(newcomer, block.notes())


def _lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–’", "--'", "*#_"))
    lines = filter(None, (" ".join(line.split()) for line in text.splitlines()))
    mended = re.sub(r"\xad\n?|(?<=[^\W\d])-\n(?=[a-z])", "", "\n".join(lines))
    return mended.splitlines()


def _parts(text: str) -> Iterator[tuple[Part, str]]:
    part, start = Part.OPENING, 0
    for heading in _HEADING.finditer(text):
        yield part, text[start : heading.start()]
        part = _PARTS.get((heading["known"] or "").lower(), Part.OTHER)
        start = heading.start() if part is Part.OTHER else heading.end()
    yield part, text[start:]


@dataclass
class _Block:
    view: AnyView
    names: SkillNames
    sheet: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    counters: dict[str, tuple[int, int]] = field(default_factory=dict)
    bonds: list[dict[str, Any]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        fields = fields_of(self.view.ruleset.sheet)
        self.scores = {
            label: meaning.key
            for label, meaning in headers.meanings(self.view.ruleset).items()
            if isinstance(fields.get(meaning.key), Number)
        }

    def knows(self, label: str) -> bool:
        names = self.names
        return bool(plain(label) in self.scores or names.counter(label) or names.skill(label))

    def with_tables_unfolded(self, lines: list[str]) -> list[str]:
        """A row of labels above a row of numbers becomes one row, each number after its label."""
        unfolded: list[str] = []
        for line in lines:
            labels = unfolded[-1].replace("|", " ").split() if unfolded else []
            numbers = [found[0] for found in _NUMBER.finditer(line)]
            is_a_table = _LEAST_IN_A_TABLE <= len(labels) == len(numbers) and not (
                _NUMBER.sub("", line).strip(" |") or _NUMBER.search(unfolded[-1])
            )
            if is_a_table:
                unfolded[-1] = ", ".join(map(" ".join, zip(labels, numbers, strict=True)))
            else:
                unfolded.append(line)
        return unfolded

    def take_name(self, lines: list[str]) -> str:
        """The name from the first line, up to any “, age 42”, unless the numbers begin there."""
        first = re.sub(r"(?i)^name ?: ?", "", lines[0]) if lines else ""
        name, _, rest = first.partition(",")
        if _NUMBER.search(name) or _HEADING.match(name) or self.knows(name):
            return ""
        if not 0 < len(name) <= NAME_LIMIT:
            return ""
        lines[0] = f"{rest};"
        return name.strip()

    def read(self, part: Part, text: str) -> None:
        start = passed = 0
        for number in _NUMBER.finditer(text):
            lead = _BEFORE_A_LABEL.split(text[start : number.start()])[-1]
            label = self._label(part, lead)
            if self._take(part, " ".join(label.split()).strip(" :="), number):
                self._pass_over(text[passed : number.start() - len(label)])
                passed = number.end()
            start = number.end()
        self._pass_over(text[passed:])

    def _label(self, part: Part, lead: str) -> str:
        """A list of skills breaks its lines anywhere. Elsewhere, the line above may be prose."""
        if part is Part.SKILLS or self.knows(lead):
            return lead
        return lead[lead.rstrip().rfind("\n") + 1 :]

    def _take(self, part: Part, label: str, number: re.Match[str]) -> bool:
        value = int(number["sign"] + number["digits"].replace(",", ""))
        if not 0 < len(label) <= NAME_LIMIT:
            return False
        if part is Part.OTHER and not number["percent"]:
            # After a heading that is not known, only a label that starts its line is trusted.
            before = number.string[: number.start()].rstrip(" :=").removesuffix(label)
            if number["sign"] or not before.endswith("\n"):
                return False
        if plain(label) in self.scores or self.names.counter(label):
            most = int(number["most"]) if number["most"] else None
            return not number["sign"] and self._take_score(label, value, most)
        if part is Part.BONDS and not number["percent"]:
            return self._take_bond(label, value)
        return self._take_skill(part, label, value, number)

    def _take_score(self, label: str, value: int, most: int | None) -> bool:
        """The first stands. Hit points can be a counter and a maximum on the sheet at once."""
        taken = False
        if (usual := self.names.counter(label)) and usual.name not in self.counters:
            self.counters[usual.name] = (value, max(value, most or usual.maximum or 0))
            taken = True
        key = self.scores.get(plain(label))
        if key is None or key in self.sheet:
            return taken
        score = creation_fields(self.view).get(key)
        if not isinstance(score, Number):
            self.refusals.append(f"{label} is the GM's to set.")
            return True
        value = most if most and score.is_maximum else value
        try:
            score.clean(value, self.view)
        except Refused as refusal:
            self.refusals.append(f"{quoted(f'{label} {value}')} is skipped. {refusal.reason}")
        else:
            self.sheet[key] = value
        return True

    def _take_bond(self, name: str, strength: int) -> bool:
        bonds = [*self.bonds, {"name": name, "strength": strength}]
        with suppress(Refused):
            rehearse_arrival(Newcomer(name=name, sheet=self.sheet, bonds=tuple(bonds)), self.view)
            self.bonds = bonds
        return self.bonds is bonds

    def _take_skill(self, part: Part, label: str, value: int, number: re.Match[str]) -> bool:
        rules, usual = self.view.ruleset.skills, self.names.skill(label)
        mark = {"percent": number["percent"], "signed": number["sign"]}.get(rules.written)
        is_a_name = label[0].isupper() and len(label.split()) <= _LONGEST_SKILL and ":" not in label
        if usual:
            is_a_skill = mark or (part is not Part.OTHER and rules.written != "signed")
        elif part is Part.SKILLS:
            is_a_skill = is_a_name and (mark or rules.written == "plain")
        else:
            is_a_skill = is_a_name and part is Part.OPENING and mark and number["percent"]
        name = usual or label
        is_new = plain(name) not in map(plain, self.skills) and not self.names.is_built_in(name)
        if is_a_skill and is_new and rules.low <= value <= rules.high:
            self.skills[name] = value
            return True
        return False

    def _pass_over(self, text: str) -> None:
        if any(map(str.isalnum, text)):
            self.unread.append(" ".join(text.split()).strip(" ,;.•|"))

    def notes(self) -> tuple[str, ...]:
        shown = [f"Not read: “{words}”" for words in self.unread[:_MOST_UNREAD]]
        more = len(self.unread) - len(shown)
        return (*self.refusals, *shown, *([f"Not read: {more} more passages."] if more else []))
