"""The game's numbers and lists. The descriptions are our own."""

from typing import NamedTuple

from mechanics.common.percentile import LossText
from mechanics.fields import Choice, Item, items
from mechanics.ruleset import CharacterState, DisorderKind
from mechanics.tables import EFFECT, NAME, GameTable
from mechanics.view import AnyView

STATISTICS = {
    "str": "Strength",
    "con": "Constitution",
    "dex": "Dexterity",
    "int": "Intelligence",
    "pow": "Power",
    "cha": "Charisma",
}
SOURCES = {"violence": "Violence", "helplessness": "Helplessness", "unnatural": "Unnatural"}
ADAPTABLE = ("violence", "helplessness")
HIDDEN_SCORES = ("san", "breaking_point", *ADAPTABLE)

MOST_SAN = 99
MARKS_TO_ADAPT = 3
INSANITY_AT = 5
WP_TO_LEAN = 2
LOW_WP = 2
MOST_MOTIVATIONS = 5
THERAPIST = "Therapist"
CUSTOM = "custom"

STATES = {
    "fleeing": CharacterState("Fleeing", "Gets away from the cause, by any route there is."),
    "struggling": CharacterState("Struggling", "Attacks the cause, however hopeless that is."),
    "submitting": CharacterState("Submitting", "Shuts down, and does nothing at all."),
    "episode": CharacterState("In an episode", "A disorder has taken over, with its penalties."),
    "lost": CharacterState("Lost", "No SAN is left.", blocks_all=True),
}
RESPONSES = {"flee": "fleeing", "struggle": "struggling", "submit": "submitting"}
RESPONSE_ITEMS = tuple(
    Item(key, key.capitalize(), STATES[state].meaning) for key, state in RESPONSES.items()
)


def bond_band(strength: int) -> str:
    bands = ((12, "Close"), (8, "Steady"), (4, "Strained"), (1, "Fraying"))
    return next((name for least, name in bands if strength >= least), "Broken")


def _disorder(key: str, name: str, trigger: str, episode: str) -> DisorderKind:
    return DisorderKind(key, name, f"Trigger: {trigger}. Episode: {episode}.")


_DISORDERS = (
    _disorder(
        "addiction",
        "Addiction",
        "a hard day, or a day without it",
        "getting it comes before the work, and before everyone",
    ),
    _disorder(
        "amnesia",
        "Amnesia",
        "a reminder of what happened",
        "the hours around it go blank, and stay that way",
    ),
    _disorder(
        "anxiety",
        "Anxiety",
        "waiting, with no way to know",
        "heart and breath race, and small decisions become impossible",
    ),
    _disorder(
        "conversion",
        "Conversion disorder",
        "being made to face it again",
        "sight, voice or a limb fails, though nothing is injured",
    ),
    _disorder(
        "depersonalization",
        "Depersonalization",
        "a moment too intense to be real",
        "the agent watches from outside, as if a stranger were acting",
    ),
    _disorder(
        "depression",
        "Depression",
        "a failure, or a reminder of one",
        "everything takes more effort than there is to give",
    ),
    _disorder(
        "dissociation",
        "Dissociative identity",
        "more than this self can bear",
        "another self takes over, with memories and aims of its own",
    ),
    _disorder(
        "explosive",
        "Explosive anger",
        "being cornered or slighted",
        "a rage far beyond its cause, and shame afterwards",
    ),
    _disorder(
        "fugues",
        "Fugues",
        "a situation with no way out",
        "the agent walks off, and comes to somewhere else",
    ),
    _disorder(
        "megalomania",
        "Megalomania",
        "being doubted or overruled",
        "certainty that nobody else can do this, and that help is a hindrance",
    ),
    _disorder(
        "obsession",
        "Obsession",
        "any trace of the one subject",
        "it crowds out sleep, meals and the task in hand",
    ),
    _disorder(
        "compulsion",
        "Compulsion",
        "disorder, dirt or doubt",
        "a ritual has to be finished properly before anything else can begin",
    ),
    _disorder(
        "paranoia",
        "Paranoia",
        "a coincidence, or a secret kept",
        "everyone may be part of it, friends first",
    ),
    _disorder(
        "phobia",
        "Phobia",
        "the feared thing, or a sign of it",
        "the agent cannot go nearer, and can hardly stay",
    ),
    _disorder(
        "ptsd",
        "Post-traumatic stress",
        "a sound, smell or sight from that day",
        "it is happening again, and the agent acts as they had to then",
    ),
    _disorder(
        "sleep",
        "Sleep disorder",
        "lying down in the dark",
        "a night of waking or of nightmares, which gives no rest",
    ),
    DisorderKind(CUSTOM, "One of your own", "Agree on its trigger and its episode.", custom=True),
)
DISORDERS = GameTable(
    "disorders",
    "Disorders",
    {kind.key: kind for kind in _DISORDERS},
    {"name": NAME, "effect": EFFECT},
    new=DisorderKind("", ""),
    fixed=(CUSTOM,),
)


class Threat(NamedTuple):
    name: str
    source: str
    loss: str


THREATS = GameTable(
    "threats",
    "Threats",
    {
        "loved_one_dies": Threat("Someone close has died", "helplessness", "1/1d6"),
        "loved_one_lost": Threat("Someone close is missing", "helplessness", "0/1d4"),
    },
    {"name": NAME, "source": Choice("Source", items(SOURCES)), "loss": LossText("Loss")},
    new=Threat("", "unnatural", "0/1d4"),
    takes_secrets=True,
)


def threat_items(view: AnyView) -> list[Item]:
    return [
        Item(key, row.name, f"{SOURCES[row.source]}, {row.loss}")
        for key, row in view.rows(THREATS).items()
    ]
