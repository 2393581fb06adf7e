import builtins
from collections.abc import Set
from typing import Annotated, Any, Self

from mechanics import state, turn, view
from mechanics.common.percentile import OwnRolls
from mechanics.errors import Refused
from mechanics.fields import Flag, Lines, Number
from mechanics.inputs import Record
from mechanics.rulesets.agents import tables

# The sheet has attributes called `int` and `str`, which hide the types inside its class.
Whole = builtins.int
Key = builtins.str

MOST_TRAINING = 20
MOST_UNNATURAL = 98


def _statistic(key: str) -> Number:
    name = tables.STATISTICS[key]
    return Number(name, 1, 30, group="Statistics", headers=(f"{key} score", f"{name} score"))


def _present(label: str, high: int, blank: str, *headers: str) -> Number:
    return Number(
        label, 0, high, group="As things stand", locked=True, blank=blank, headers=headers
    )


def _marks(source: str) -> Number:
    return Number(
        f"{tables.SOURCES[source]} marks",
        0,
        tables.MARKS_TO_ADAPT,
        group="Adapting",
        help=f"At {tables.MARKS_TO_ADAPT} the agent is adapted.",
        locked=True,
        headers=(f"{source} incidents", f"Incidents of {source}"),
    )


class Sheet(state.Sheet):
    str: Annotated[Whole, _statistic("str")] = 10
    con: Annotated[Whole, _statistic("con")] = 10
    dex: Annotated[Whole, _statistic("dex")] = 10
    int: Annotated[Whole, _statistic("int")] = 10
    pow: Annotated[Whole, _statistic("pow")] = 10
    cha: Annotated[Whole, _statistic("cha")] = 10
    san: Annotated[
        Whole, _present("SAN", tables.MOST_SAN, "POW × 5", "Sanity", "Sanity points", "Current SAN")
    ] = 0
    wp: Annotated[Whole, _present("WP", 30, "POW", "Willpower", "Willpower points")] = 0
    breaking_point: Annotated[Whole, _present("Breaking Point", 99, "SAN less POW", "BP")] = 0
    unnatural: Annotated[Whole, _present("Unnatural", MOST_UNNATURAL, "", "Unnatural skill")] = 0
    violence: Annotated[Whole, _marks("violence")] = 0
    helplessness: Annotated[Whole, _marks("helplessness")] = 0
    motivations: Annotated[
        tuple[Key, ...], Lines("Motivations", tables.MOST_MOTIVATIONS, headers=("Motivation",))
    ] = ()
    training: Annotated[tuple[Key, ...], Lines("Special training", MOST_TRAINING)] = ()
    hurt: dict[Key, Whole] = {}
    """What bonds have lost since the last home scene, by their `order`, which an import keeps."""

    @property
    def san_max(self) -> Whole:
        return tables.MOST_SAN - self.unnatural

    @property
    def rested_san(self) -> Whole:
        """What an agent starts with, and the most that home can restore."""
        return min(5 * self.pow, self.san_max)

    def marks(self, source: Key) -> Whole:
        return getattr(self, source) if source in tables.ADAPTABLE else 0

    def is_adapted(self, source: Key) -> bool:
        return self.marks(source) == tables.MARKS_TO_ADAPT

    def settled(self, options: Any, before: Self | None, given: Set[Key]) -> Self:
        for key, most in (("san", self.san_max), ("wp", self.pow)):
            if key in given and getattr(self, key) > most:
                raise Refused(f"{key.upper()} can be {most} at most for this agent.", key)
        if before:
            return self.but(san=min(self.san, self.san_max), wp=min(self.wp, self.pow))
        san = self.san if "san" in given else self.rested_san
        usual = {"san": san, "wp": self.pow, "breaking_point": max(0, san - self.pow)}
        return self.but(**{key: value for key, value in usual.items() if key not in given})


class Options(state.Options):
    hidden: Annotated[
        bool,
        Flag(
            "Hidden SAN",
            help="Only the GM sees SAN, Breaking Points, marks, losses and outcomes. Turning it "
            "off reveals the whole history.",
        ),
    ] = False
    own_rolls: OwnRolls = True
    downtime_wp: Annotated[
        bool,
        Flag("A downtime restores all WP", help="It holds many nights' sleep.", suggested=True),
    ] = False


class Downtime(state.Downtime):
    therapy_skill: Annotated[
        int,
        Number(
            "Therapist's skill",
            1,
            99,
            help="Luck or the therapist's own, less 20 if they disbelieve a true story.",
        ),
    ] = 50


View = view.View[Sheet, Options, Record, Downtime]
Turn = turn.Turn[Sheet, Options, Record, Downtime]
