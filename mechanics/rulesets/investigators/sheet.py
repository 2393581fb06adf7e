import builtins
from collections.abc import Set
from typing import Annotated, Any, Self

from mechanics import state, turn, view
from mechanics.common.percentile import OwnRolls
from mechanics.errors import Refused
from mechanics.fields import Choice, Flag, Number
from mechanics.inputs import Record
from mechanics.rulesets.investigators import tables

# The sheet has attributes called `int` and `str`, which hide the types inside its class.
Whole = builtins.int
Key = builtins.str

_BASICS, _MIND, _TODAY = "Characteristics", "Sanity", "Today"


CHARACTERISTICS = ("str", "con", "siz", "dex", "app", "edu", "pow", "int")


def _characteristic(label: Key, name: Key) -> Number:
    return Number(label, 1, 200, group=_BASICS, headers=(name,))


class Sheet(state.Sheet):
    str: Annotated[Whole, _characteristic("STR", "Strength")] = 50
    con: Annotated[Whole, _characteristic("CON", "Constitution")] = 50
    siz: Annotated[Whole, _characteristic("SIZ", "Size")] = 50
    dex: Annotated[Whole, _characteristic("DEX", "Dexterity")] = 50
    app: Annotated[Whole, _characteristic("APP", "Appearance")] = 50
    edu: Annotated[Whole, _characteristic("EDU", "Education")] = 50
    pow: Annotated[Whole, _characteristic("POW", "Power")] = 50
    int: Annotated[Whole, _characteristic("INT", "Intelligence")] = 50
    mythos: Annotated[
        Whole,
        Number(
            "Mythos",
            0,
            tables.MOST_MYTHOS,
            group=_BASICS,
            locked=True,
            help="Each point lowers maximum SAN by 1.",
            headers=("Cthulhu Mythos", "Mythos skill"),
        ),
    ] = 0
    san: Annotated[
        Whole,
        Number(
            "SAN",
            0,
            tables.MOST_SAN,
            group=_MIND,
            locked=True,
            blank="Same as POW",
            headers=("Current SAN", "Current Sanity", "Sanity", "Sanity points"),
        ),
    ] = 0
    insanity: Annotated[
        Key | None,
        Choice(
            "Insanity",
            tables.INSANITIES,
            group=_MIND,
            locked=True,
            synonyms=(("Temp", tables.TEMPORARY), ("Indef", tables.INDEFINITE)),
        ),
    ] = None
    lost_today: Annotated[
        Whole,
        Number(
            "SAN lost today",
            0,
            tables.MOST_LOST_TODAY,
            group=_TODAY,
            locked=True,
            headers=("Daily loss", "Daily SAN loss"),
        ),
    ] = 0
    day_began: Annotated[
        Whole,
        Number(
            "SAN when the day began",
            0,
            tables.MOST_SAN,
            group=_TODAY,
            locked=True,
            blank="Worked out",
        ),
    ] = 0
    has_had_insight: bool = False
    lost_to: dict[Key, Whole] = {}
    """SAN lost to each creature, under its name as first typed."""
    met_openly: tuple[Key, ...] = ()
    """Those of them that everyone has read of. Another's name may be the GM's secret."""
    bout: Key = ""
    """The key of the entry in force."""
    bout_rounds: Whole = 0
    pushable: Key = ""
    """The skill whose roll has just failed, if it can be pushed."""
    pushable_with: dict[Key, Any] = {}
    """That roll's difficulty and dice, which a push keeps."""
    pushable_in_private: bool = False

    @property
    def san_max(self) -> Whole:
        return tables.MOST_SAN - self.mythos

    @property
    def day_limit(self) -> Whole:
        return max(1, self.day_began // tables.SHARES_OF_A_DAY)

    def settled(self, options: Any, before: Self | None, given: Set[Key]) -> Self:
        if "san" in given and self.san > self.san_max:
            raise Refused(f"SAN can be {self.san_max} at most, with Mythos {self.mythos}.", "san")
        if before is not None:
            return self.but(san=min(self.san, self.san_max))
        san = self.san if "san" in given else min(self.pow, self.san_max)
        began = self.day_began if "day_began" in given else san + self.lost_today
        return self.but(
            san=san,
            day_began=min(began, tables.MOST_SAN),
            has_had_insight=self.mythos >= tables.FIRST_INSIGHT,
        )


class Options(state.Options):
    hidden: Annotated[
        bool,
        Flag(
            "Hidden SAN",
            help="Only the GM sees SAN, the day's count, losses and outcomes. Turning it off "
            "reveals the whole history.",
        ),
    ] = False
    own_rolls: OwnRolls = True


class Downtime(state.Downtime):
    place: Annotated[str, Choice("Care is to be had in", tables.PLACE_ITEMS)] = "institution"
    skill: Annotated[int, Number("The analyst's skill", 1, 99)] = 50
    key_connection: Annotated[
        bool, Flag("Key connections can be reached", help="They make self-help likelier to work.")
    ] = False


View = view.View[Sheet, Options, Record, Downtime]
Turn = turn.Turn[Sheet, Options, Record, Downtime]
