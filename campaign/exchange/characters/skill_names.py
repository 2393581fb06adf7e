"""The names by which books and spreadsheets call a game's usual skills and counters."""

from campaign.exchange.characters.cells import plain
from mechanics.creation import Newcomer
from mechanics.engine.creation import rehearse_arrival
from mechanics.skills import UsualCounter
from mechanics.view import AnyView

_ALSO_PRINTED_AS = {
    "HP": ("Hit Points", "Current HP"),
    "MP": ("Magic Points",),
    "Archeology": ("Archaeology",),
    "Fighting (Brawl)": ("Brawl",),
    "Firearms (Handgun)": ("Handgun",),
    "Firearms (Rifle/Shotgun)": ("Rifle/Shotgun",),
    "Language (Own)": ("Own Language",),
}


class SkillNames:
    def __init__(self, view: AnyView) -> None:
        rules, anyone = view.ruleset.skills, rehearse_arrival(Newcomer(name="Anyone"), view)
        self._built_in = {plain(name) for name in rules.built_in(anyone)}
        self._skills = {each: name for name in rules.bases(anyone) for each in _spellings(name)}
        self._counters = {each: c for c in rules.counters for each in _spellings(c.name)}

    def skill(self, label: str) -> str | None:
        """The skill's name as the game spells it."""
        return self._skills.get(plain(label))

    def counter(self, label: str) -> UsualCounter | None:
        return self._counters.get(plain(label))

    def is_built_in(self, label: str) -> bool:
        return plain(label) in self._built_in


def _spellings(name: str) -> list[str]:
    return [plain(each) for each in (name, *_ALSO_PRINTED_AS.get(name, ()))]
