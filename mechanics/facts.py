"""Facts are what an action reports. They are stored as data and put into words for each reader."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from types import ModuleType
from typing import Any, NamedTuple


class Mark(StrEnum):
    """Why a moment stands out, most striking first."""

    BREAK = "break"
    DISORDER = "disorder"
    CURE = "cure"
    MOMENT = "moment"


@dataclass(frozen=True)
class Telling:
    """One kind of fact. Texts are formatted with its data, and the name and pronouns of `prose`.

    Histories store the key and the data, so a released telling keeps both. Data called
    `moment` is given as `gametime.moment(minute)`, and is read in the campaign's present calendar.
    """

    key: str
    sentence: str
    _: KW_ONLY
    open: bool = False
    """Players may read it while scores are hidden. Nothing is open until it says so."""
    veiled: str = ""
    """What players read instead while scores are hidden."""
    heading: str = ""
    """What a whole party may face at once. A scene says this once, in place of the sentence."""
    mark: Mark | None = None
    chance: str = ""
    """Odds give the chance of this fact, under this label."""
    average: str = ""
    """Odds give the expected sum of this fact's `points`, under this label."""
    invites: bool = False
    """Asks the player to write a line about it."""


class Fact(NamedTuple):
    telling: Telling
    data: Mapping[str, Any]


def tellings_in(module: ModuleType) -> dict[str, Telling]:
    return {value.key: value for value in vars(module).values() if isinstance(value, Telling)}
