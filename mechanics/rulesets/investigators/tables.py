"""The game's numbers, and its tables. Every entry was written for Frayed."""

from typing import NamedTuple

from mechanics.common.percentile import LossText
from mechanics.fields import Flag, Item, Text, items
from mechanics.ruleset import CharacterState, DisorderKind
from mechanics.tables import EFFECT, NAME, GameTable
from mechanics.view import AnyView

MOST_SAN = 99
MOST_MYTHOS = 98
MOST_LOST_TODAY = 9999
SHARES_OF_A_DAY = 5
GREAT_SHOCK = 5
FIRST_INSIGHT = 5
LATER_INSIGHT = 1

FUMBLE_FROM = 96
SKILLED = 50
"""With a target of this or more, only 100 is a fumble."""

TEMPORARY, INDEFINITE = "temporary", "indefinite"
INSANITIES = items({TEMPORARY: "Temporary", INDEFINITE: "Indefinite"})

BOUT, LOST = "bout", "lost"
STATES = {
    BOUT: CharacterState("In a bout", "The GM has the last word on what they do. No SAN is lost."),
    LOST: CharacterState("Lost", "No SAN is left, and there is no way back.", blocks_all=True),
}


class Place(NamedTuple):
    name: str
    chance: int


PLACES = {"private": Place("Private care", 95), "institution": Place("An institution", 50)}
PLACE_ITEMS = items({key: place.name for key, place in PLACES.items()})

DISORDERS = GameTable(
    "disorders",
    "Disorders",
    {
        kind.key: kind
        for kind in (
            DisorderKind("phobia", "Phobia", "A dread of one thing.", repeats=True),
            DisorderKind("mania", "Mania", "A fixation on one thing.", repeats=True),
            DisorderKind("custom", "One of your own", custom=True),
        )
    },
    {"name": NAME, "effect": EFFECT},
    new=DisorderKind("", "", repeats=True),
    fixed=("custom",),
)
WITH_A_SUBJECT = ("phobia", "mania")
"""The keys of these disorders, and of the bouts that leave them."""


class Creature(NamedTuple):
    name: str
    loss: str
    mythos: bool


CREATURES = GameTable(
    "creatures",
    "Creatures",
    {},
    {"name": NAME, "loss": LossText("SAN loss"), "mythos": Flag("Of the Mythos")},
    new=Creature("", "0/1", mythos=False),
    takes_secrets=True,
)
"""Empty until the GM keeps some."""


class Bout(NamedTuple):
    name: str
    at_once: str
    summed_up: str


BOUTS = GameTable(
    "bouts",
    "Bouts",
    {
        "counting": Bout(
            "Counting",
            "Everything must be counted aloud, and any interruption starts the count again.",
            "A notebook is found full of tallies, with no word of what was being counted.",
        ),
        "ordinary_day": Bout(
            "An ordinary day",
            "Nothing is wrong. There is tea to be made and small talk to be had, here and now.",
            "A whole round of errands has been run, politely, in ruined clothes.",
        ),
        "hiding": Bout(
            "The smallest place",
            "Only a cupboard, a corner or the underside of a table will do.",
            "It ends somewhere cramped and dark, barricaded from the inside.",
        ),
        "confession": Bout(
            "Confession",
            "Every secret comes out in a rush, to whoever or whatever is nearest.",
            "A long letter has been written and posted. The address is a blank.",
        ),
        "wrong_year": Bout(
            "The wrong year",
            "It is a day from long ago, and everyone present is someone who was there.",
            "It ends on the step of an old home, with a key that no longer fits.",
        ),
        "lights": Bout(
            "More light",
            "Every lamp, match and candle has to be lit, whatever may see it.",
            "Dawn finds a room crowded with burnt-out candles, and an empty purse.",
        ),
        "echo": Bout(
            "Echo",
            "No words will come but the last ones that somebody else has said.",
            "Strangers tell of one phrase, repeated for hours, in no language of theirs.",
        ),
        "clean": Bout(
            "Not a trace",
            "All sign of it must be scrubbed, torn up or buried, beginning with the evidence.",
            "The notes are ash, the clothes are new, and the cleaning was very thorough.",
        ),
        "phobia": Bout(
            "A dread takes root",
            "One small thing in the scene becomes the whole horror, and must be kept away.",
            "Hours have gone on getting away from one small thing, and shutting it out.",
        ),
        "mania": Bout(
            "A fixation takes root",
            "One small thing in the scene is the answer to it all, and nothing else matters.",
            "Hours have gone on one small thing, and every pocket bears witness.",
        ),
    },
    {"name": NAME, "at_once": Text("Played at once", 500), "summed_up": Text("Summed up", 500)},
)


def to_rule_out(view: AnyView) -> list[Item]:
    """The last two bouts go when their disorders are ruled out."""
    return CREATURES.items(view) + [
        Item(key, f"A bout: {bout.name}", bout.at_once)
        for key, bout in view.rows(BOUTS).items()
        if key not in WITH_A_SUBJECT
    ]
