"""The book's own headings and its language, which house rules can set."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from mechanics.fields import NAME_LIMIT

LANGUAGE = "language"
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|[0-9]{3}))?")
_BLANK = re.compile(r"\{(\w*)\}")


class BookWords(NamedTuple):
    language: str = "en"
    chronicle_of: str = "A chronicle of {game}"
    arc_of: str = "From the chronicle of {campaign}"
    played_in: str = "Played in {month}"
    played_from: str = "Played from {first} to {last}"
    private: str = "A private copy, which may hold secrets."
    part: str = "{title}, part {number}"
    next_part: str = "The next part"
    contents: str = "Contents"
    cast: str = "The cast"
    played_by: str = "Played by {player}"
    prologue: str = "Before it began"
    session: str = "Game session {number}"
    downtime: str = "In the days after"
    the_gm: str = "The GM"
    a_player: str = "A player"
    saw: str = "As {character} saw it"
    readers: str = "For: {readers}"
    ending: str = "Ending"
    endings: str = "Endings"
    dead: str = "Dead"
    retired: str = "Retired"
    state: str = "{state}, as the story stands."
    journey: str = "{score}: {first} to {last}"
    signs: str = "✕ a break, ◆ a disorder, ✚ a cure, ● another moment"
    bonds: str = "Bonds"
    no_bonds: str = "None."
    carries: str = "Carries"
    carries_nothing: str = "No {disorder}."
    cost: str = "What it cost"
    more: str = "And {number} more"

    def say(self, key: str, /, **values: object) -> str:
        return _BLANK.sub(lambda blank: str(values[blank[1]]), getattr(self, key))

    @property
    def is_english(self) -> bool:
        return self.language.partition("-")[0] == "en"


USUAL: Mapping[str, str] = BookWords()._asdict()


def problem_with(key: str, words: str) -> str | None:
    if key not in USUAL:
        return f"The book has no heading “{key}”."
    if key == LANGUAGE and not _LANGUAGE_TAG.fullmatch(words):
        return "Give the language as its code, such as de or pt-BR."
    if not 0 < len(words) <= NAME_LIMIT or not words.isprintable():
        return f"A heading is one line, of {NAME_LIMIT} characters at most."
    unknown = (name for name in _BLANK.findall(words) if f"{{{name}}}" not in USUAL[key])
    return next((f"There is no {{{name}}} to fill in here." for name in unknown), None)
