"""Each thing that a game can say, by name, with the wordings that may take its place.

A fact has up to three: its sentence ("shaken"), what players read while scores are hidden
("looms:veiled"), and a scene's heading ("faced:heading").
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter
from typing import Any

from mechanics.facts import Telling
from mechanics.prose import Narrator, Pronouns
from mechanics.tones import Tone, Tones

LONGEST_WORDING = 300
MOST_BLANKS = 12
_ASIDE = re.compile(r" \([^()]*\)")
_BEFORE_AN_ASIDE = re.compile(r"\{\w+\}(?= \()")
_WITH_A_VERB = {"verb", *Pronouns._fields, *(form.capitalize() for form in Pronouns._fields)}
_PERSON = {"name", *_WITH_A_VERB}


@dataclass(frozen=True)
class Saying:
    name: str
    plain: str
    tones: Sequence[Tone]
    own: Mapping[str, Sequence[str]]
    """A campaign's wordings, by the name of a tone, or by "" for every other occasion."""

    @property
    def is_a_heading(self) -> bool:
        return self.name.endswith(":heading")

    @property
    def keys(self) -> dict[str, Tone | None]:
        """The keys that reword it: one for every occasion, and one for each special one."""
        special = (tone for tone in self.tones if tone.when)
        return {self.name: None} | {f"{self.name}/{tone.name}": tone for tone in special}

    @property
    def example(self) -> str:
        """The plain sentence, with a name and with each blank in square brackets."""
        return self.tried(self.plain)

    def tried(self, wording: str) -> str:
        return Narrator("Alex").say(wording, {name: f"[{name}]" for name in self.blanks})

    @cached_property
    def blanks(self) -> list[str]:
        """The data that its readers may know. Nothing else can sway or fill a wording."""
        return data_in(self.plain)

    def known(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return {name: data[name] for name in self.blanks}

    def own_wordings(self, tone: Tone | None) -> Sequence[str]:
        return self.own.get(tone.name if tone else "") or self.own.get("", ())

    def with_arithmetic(self, wording: str, tone: Tone | None = None) -> str:
        """A wording with no brackets of its own gets the plain sentence's, if they add anything."""
        aside = f" ({tone.aside})" if tone and tone.aside else "".join(_ASIDE.findall(self.plain))
        adds_nothing = data_in(aside) and set(data_in(aside)) <= set(data_in(wording))
        if adds_nothing or _ASIDE.search(wording):
            return wording
        for name in data_in(wording):  # What the wording has just said is not said again.
            aside = aside.replace(f"({{{name}}}, ", "(")
        # It closes the sentence that has the blank which it followed, or else the last one.
        followed = _BEFORE_AN_ASIDE.search(self.plain)
        start = wording.find(followed[0]) if followed else -1
        end = wording.find(".", start)
        return wording + aside if end < 0 else wording[:end] + aside + wording[end:]

    def problem_with(self, wording: str) -> str | None:
        """Why a campaign cannot say this in its place. A format string can do more than fill in."""
        if not 0 < len(wording) <= LONGEST_WORDING or not wording.isprintable():
            return f"A wording is one line, of {LONGEST_WORDING} characters at most."
        try:
            fields = [each[1:] for each in Formatter().parse(wording) if each[1] is not None]
        except ValueError:
            return "A curly bracket has no partner."
        if len(fields) > MOST_BLANKS:
            return f"A wording can have {MOST_BLANKS} blanks at most."
        for name, verb, conversion in fields:
            if name not in self.blanks and (self.is_a_heading or name not in _PERSON):
                return f"There is no {{{name}}} to fill in here."
            if conversion or (verb and not (name in _WITH_A_VERB and verb.isalpha())):
                return f"Write just {{{name}}}. Only a pronoun takes a verb, as in {{They:run}}."
            if name == "verb" and not verb:
                return "{verb} needs its verb, as in {verb:run}."
        return None


class Sayings:
    def __init__(
        self, tellings: Mapping[str, Telling], tones: Tones, own: Mapping[str, Sequence[str]]
    ) -> None:
        """`own` is by a saying's name, followed by "/" and a tone's if it is for that alone."""
        self._veiled: dict[str, str] = {}
        by_saying: dict[str, dict[str, Sequence[str]]] = {}
        for key, wordings in own.items():
            name, _, tone = key.partition("/")
            by_saying.setdefault(name, {})[tone] = wordings
        self.by_name = {
            name: Saying(name, plain, tones.get(name, ()), by_saying.get(name, {}))
            for telling in tellings.values()
            for name, plain in self._forms(telling)
        }

    def _forms(self, telling: Telling) -> Iterator[tuple[str, str]]:
        yield telling.key, telling.sentence
        if telling.heading:
            yield f"{telling.key}:heading", telling.heading
        if telling.veiled:
            # Facts that read alike while veiled share a name, so that no wording tells them apart.
            yield self._veiled.setdefault(telling.veiled, f"{telling.key}:veiled"), telling.veiled

    def sentence(self, telling: Telling, *, veiled: bool) -> Saying | None:
        if telling.open or not veiled:
            return self.by_name[telling.key]
        return self.by_name[self._veiled[telling.veiled]] if telling.veiled else None

    def heading(self, telling: Telling) -> Saying | None:
        return self.by_name.get(f"{telling.key}:heading")


def data_in(wording: str) -> list[str]:
    names = (name for _, name, _, _ in Formatter().parse(wording))
    return list(dict.fromkeys(name for name in names if name and name not in _PERSON))


def without_arithmetic(wording: str) -> str:
    """It takes a wording before that is filled in, so brackets in people's own words stay."""
    return _ASIDE.sub("", wording)
