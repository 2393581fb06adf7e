"""The game's numbers. The rules and the rules page both read them from here."""

from dataclasses import replace
from typing import NamedTuple

from mechanics.fields import NAME_LIMIT, Item, Text, items
from mechanics.ruleset import CharacterState, DisorderKind
from mechanics.tables import EFFECT, NAME, GameTable
from mechanics.view import AnyView

ATTRIBUTES = {"insight": "Insight", "prowess": "Prowess", "resolve": "Resolve"}
ATTRIBUTE_ITEMS = items(ATTRIBUTES)
MOST_XP = 9999


class Source(NamedTuple):
    name: str
    relief: str
    supporters: str


SOURCES = {
    "faith": Source("Faith", "Believing in something", "A spiritual adviser, a relic, a shrine"),
    "gaming": Source(
        "Gaming", "Games of skill or chance", "A regular rival, a fixer of matches, the house"
    ),
    "luxury": Source(
        "Luxury",
        "Spending to be seen",
        "A patron, an assistant, a friend from the club, a treasured thing or place",
    ),
    "obligation": Source(
        "Obligation",
        "Serving a family, cause, organisation or charity",
        "Kin, a colleague, someone to look up to, a keepsake or medal",
    ),
    "pleasure": Source(
        "Pleasure", "Indulging the senses", "A supplier, a host, a friend who can get you in"
    ),
    "solitude": Source("Solitude", "A pursuit kept to oneself", "A doorkeeper, tutor or supplier"),
    "weird": Source("Weird", "Something unlike any of these", "Whatever is strange enough"),
}
SOURCE_ITEMS = tuple(Item(key, each.name, f"{each.relief}.") for key, each in SOURCES.items())
SUPPORTER = "supporter"
"""The role of the bond that makes a source work."""

PUSH_STRESS = 2
ASSIST_STRESS = 1
RESIST_STRESS = 6
"""What resisting costs, before the kept die is taken off."""

_CONDITIONS = {
    kind.key: kind
    for kind in (
        DisorderKind("cold", "Cold", "Other people's feelings no longer reach them."),
        DisorderKind("haunted", "Haunted", "What happened keeps coming back."),
        DisorderKind("obsessed", "Obsessed", "One thing crowds out all the rest."),
        DisorderKind("paranoid", "Paranoid", "Nowhere feels safe, and nobody seems honest."),
        DisorderKind("reckless", "Reckless", "Their own safety has stopped counting."),
        DisorderKind("soft", "Soft", "They have lost the stomach for hard choices."),
        DisorderKind("unstable", "Unstable", "Their moods turn without warning."),
        DisorderKind("vicious", "Vicious", "They look for reasons to hurt."),
        DisorderKind("custom", "A condition of your own", custom=True),
    )
}
CONDITIONS = GameTable(
    "conditions",
    "Conditions",
    _CONDITIONS,
    {"name": NAME, "effect": replace(EFFECT, label="One way to play it")},
    new=DisorderKind("", ""),
    fixed=("custom",),
)
LAST_CONDITION = 4


class HarmLevel(NamedTuple):
    name: str
    slots: int


HARM = {1: HarmLevel("Lesser", 2), 2: HarmLevel("Moderate", 2), 3: HarmLevel("Severe", 1)}
FATAL = 4
CLOCK_TICKS = 4
RECOVERY_TICKS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}
"""Ticks, by the kept die."""
CRITICAL_TICKS = 5
OFF_DUTY_STRESS = 2
OFF_DUTY_TICKS = 1

HEAT_BOXES = 9
LAST_THREAT = 5
BRAG_HEAT = 2

HEAT_COLUMNS = {0: "Heat 0–3", 4: "Heat 4–5", 6: "Heat 6 and up"}
"""Each column of the entanglements, by the least heat that it takes."""


class Costs(NamedTuple):
    """What a position makes of a partial success and of a bad outcome, each as a clause."""

    partial: str
    bad: str


POSITIONS = {
    "controlled": Costs(
        "must pay a small price or else back out", "must take a bigger risk or find another way"
    ),
    "risky": Costs("there is a price to pay", "trouble follows"),
    "desperate": Costs("the price is a heavy one", "the worst happens"),
}
EFFECTS = ("zero", "limited", "standard", "great", "extreme")
OUTCOME_DICE = {"bad": "1–3", "partial": "4–5", "full": "6", "critical": "Two sixes"}
ACTION_OUTCOMES = {
    "bad": "Bad outcome",
    "partial": "Partial success",
    "full": "Full success",
    "critical": "Critical success",
}
FORTUNE_OUTCOMES = {
    "bad": "A poor result",
    "partial": "A mixed result",
    "full": "A good result",
    "critical": "An exceptional result",
}
MOST_FORTUNE_DICE = 8

DIE_ROWS = {1: "1–3", 4: "4–5", 6: "6"}
_ENTANGLEMENTS = {
    0: {
        1: ("Crew Trouble", "The Usual Suspects"),
        4: ("Rivals", "Surveillance"),
        6: ("Cooperation",),
    },
    4: {
        1: ("Crew Trouble", "Questioning"),
        4: ("Reprisals", "Double Cross"),
        6: ("Show of Force",),
    },
    6: {
        1: ("Flipped", "Interrogation"),
        4: ("Dark Bargain", "Show of Force"),
        6: ("Direct Attack",),
    },
}


class Entanglement(NamedTuple):
    name: str
    first: str
    second: str = ""


ENTANGLEMENTS = GameTable(
    "entanglements",
    "Entanglements",
    {
        f"heat_{heat}_die_{die}": Entanglement(f"{HEAT_COLUMNS[heat]}, die {DIE_ROWS[die]}", *names)
        for heat, column in _ENTANGLEMENTS.items()
        for die, names in column.items()
    },
    {"first": Text("Entanglement", NAME_LIMIT, needed=True), "second": Text("Or else", NAME_LIMIT)},
)


def entanglements(view: AnyView, heat: int) -> tuple[tuple[str, ...], ...]:
    """The names for each kept die, from 1 to 6."""
    column = max(least for least in HEAT_COLUMNS if least <= heat)
    dice = (max(least for least in DIE_ROWS if least <= die) for die in range(1, 7))
    rows = (view.row(ENTANGLEMENTS, f"heat_{column}_die_{die}") for die in dice)
    return tuple(tuple(filter(None, (row.first, row.second))) for row in rows)


STATES = {
    "lost": CharacterState(
        "Lost", "Gone for some weeks. Their player can take another agent.", blocks_all=True
    )
}
