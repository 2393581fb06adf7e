"""The game's numbers. The rules and the rules page both read them from here."""

from typing import NamedTuple

from mechanics.fields import Choice, Item, Number, items
from mechanics.gametime import HOUR
from mechanics.ruleset import CharacterState, DisorderKind
from mechanics.tables import EFFECT, NAME, GameTable
from mechanics.view import AnyView

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


class Aspect(NamedTuple):
    name: str
    ability: str
    meaning: str


ASPECTS = {
    "detachment": Aspect("Detachment", "cha", "Trust in other people"),
    "trauma": Aspect("Trauma", "wis", "Bearing violence, death and helplessness"),
    "unnatural": Aspect("Unnatural", "int", "Facing what no physics or magic explains"),
}
ASPECT_ITEMS = tuple(Item(key, aspect.name) for key, aspect in ASPECTS.items())
ASPECT_BASE = 3


class Level(NamedTuple):
    name: str
    dc: int
    loss_on_success: int
    loss_on_failure: int


_LEVELS = {
    "1": Level("Level 1", 8, 0, 1),
    "2": Level("Level 2", 12, 0, 2),
    "3": Level("Level 3", 16, 1, 3),
    "4": Level("Level 4", 20, 2, 4),
    "5": Level("Level 5", 24, 3, 6),
    "omega": Level("Omega", 30, 5, 10),
}
LEVELS = GameTable(
    "levels",
    "Levels",
    _LEVELS,
    {
        "name": NAME,
        "dc": Number("DC", 1, 60),
        "loss_on_success": Number("Cost if saved", 0, 99),
        "loss_on_failure": Number("Cost if failed", 0, 99),
    },
    new=Level("", 12, 0, 2),
    most_added=20,
)


class Threat(NamedTuple):
    aspect: str
    level: str
    name: str


_CATALOGUE = {
    "stranger_betrayal": Threat("detachment", "1", "Betrayed by a stranger"),
    "friend_betrayal": Threat("detachment", "2", "Betrayed by a friend"),
    "bond_betrayal": Threat("detachment", "3", "Betrayed by a bond"),
    "friend_abandons": Threat("detachment", "3", "Left to die by a friend"),
    "unwilling_killing": Threat("detachment", "3", "Killing an innocent, by mishap or coercion"),
    "bond_abandons": Threat("detachment", "4", "Left to die by a bond"),
    "willing_killing": Threat("detachment", "4", "Killing an innocent by choice"),
    "allowed_disaster": Threat("detachment", "4", "Standing by as a disaster strikes people"),
    "allowed_mass_death": Threat("detachment", "5", "Standing by as a disaster kills many"),
    "population_destroyed": Threat("detachment", "omega", "Watching a population be wiped out"),
    "life_threatened": Threat("trauma", "1", "Your life or a bond's is threatened"),
    "seen_attack": Threat("trauma", "1", "Watching an attack on someone"),
    "senseless_killing": Threat("trauma", "2", "Watching a senseless killing"),
    "corpse": Threat("trauma", "2", "The sight of a corpse"),
    "seen_torture": Threat("trauma", "3", "The sight of torture"),
    "mutilated_corpse": Threat("trauma", "3", "The sight of a mutilated corpse"),
    "imminent_death": Threat("trauma", "3", "Being about to die"),
    "bond_tortured": Threat("trauma", "4", "Watching a bond be tortured"),
    "loved_body": Threat("trauma", "4", "Coming on the body of a friend or bond"),
    "tortured": Threat("trauma", "5", "Undergoing torture"),
    "loved_death": Threat("trauma", "5", "Being there as a friend or bond dies"),
    "demon_torture": Threat("trauma", "omega", "Tortured by demons for a month"),
    "unnatural_psionics": Threat("unnatural", "1", "The sight of unnatural psionics"),
    "psi_talent": Threat("unnatural", "2", "A new psi talent"),
    "non_euclidean": Threat("unnatural", "2", "Space that is not Euclidean"),
    "far_realm_creature": Threat("unnatural", "3", "An unfamiliar kind of Far Realm creature"),
    "psi_discipline": Threat("unnatural", "4", "A new psi discipline"),
    "far_realm_manifestation": Threat("unnatural", "4", "A psychic manifestation of the Far Realm"),
    "psionic_awakening": Threat("unnatural", "5", "Awakening to psionics"),
    "far_realm_study": Threat("unnatural", "5", "Making a study of a Far Realm creature"),
    "far_realm_deity": Threat("unnatural", "omega", "The sight of a Far Realm deity"),
    "comprehension": Threat("unnatural", "omega", "Understanding the unnatural"),
}
CATALOGUE = GameTable(
    "threats",
    "Threats",
    _CATALOGUE,
    {
        "name": NAME,
        "aspect": Choice("Aspect", ASPECT_ITEMS),
        "level": Choice("Level", LEVELS.every_item),
    },
    new=Threat("trauma", "2", ""),
    takes_secrets=True,
)


def threat_items(view: AnyView) -> list[Item]:
    by_aspect = sorted(view.rows(CATALOGUE).items(), key=lambda each: each[1].aspect)
    levels = view.every_row(LEVELS)
    return [
        Item(key, threat.name, levels[threat.level].name, ASPECTS[threat.aspect].name)
        for key, threat in by_aspect
    ]


RESPONSES = (
    Item("bury", "Bury it", "Nothing now, but two Minor issues or a Major one later."),
    Item("blame", "Blame a bond", "One bond loses 1d4 + 1 strength."),
    Item("freeze", "Freeze", "Unable to act until a stability save succeeds."),
    Item("fight", "Fight", "Attack whoever is closest, for 1d6 × 10 minutes."),
    Item("flight", "Flee", "Run from the cause, through anyone, for 1d6 × 10 minutes."),
)
STATES = {
    "frozen": CharacterState("Frozen", "Cannot act until a stability save succeeds."),
    "fighting": CharacterState("Fighting", "Attacks anyone in reach, then whoever is nearest."),
    "fleeing": CharacterState("Fleeing", "Runs from the cause, and will hurt anyone in the way."),
}
UNFREEZE_DC = 18
LONG_TERM_DELAY = 10 * HOUR

MINOR, MAJOR = "Minor", "Major"
DYSMORPHIA_USES = 3
DYSMORPHIA_ABILITIES = ("str", "dex", "cha")
SRID_CONSTITUTION = 2
_ISSUES = {
    kind.key: kind
    for kind in (
        DisorderKind(
            "absence",
            "Absence",
            "Attention slips: disadvantage on downtime work, and on tasks of half an hour or more.",
            MINOR,
        ),
        DisorderKind(
            "addiction",
            "Addiction",
            "A dangerous habit. The GM can call a craving once each game session.",
            MINOR,
        ),
        DisorderKind(
            "dysmorphia",
            "Dysmorphia",
            f"Their body feels wrong. {DYSMORPHIA_USES} times each game session the GM can put "
            "a Strength, Dexterity or Charisma roll at a disadvantage.",
            MINOR,
        ),
        DisorderKind(
            "srid",
            "Stress-related immune deficiency",
            f"Constitution is {SRID_CONSTITUTION} lower, and maximum hit points 1 lower for each "
            "level. Constitution saves against poison or disease have disadvantage.",
            MAJOR,
        ),
        DisorderKind("custom_minor", "A Minor issue of your own", tag=MINOR, custom=True),
        DisorderKind("custom_major", "A Major issue of your own", tag=MAJOR, custom=True),
    )
}
ISSUES = GameTable(
    "issues",
    "Issues",
    _ISSUES,
    {
        "name": NAME,
        "tag": Choice("Severity", items({MINOR: MINOR, MAJOR: MAJOR})),
        "effect": EFFECT,
    },
    new=DisorderKind("", "", tag=MINOR),
    # A buried snap offers every pair of Minor issues.
    most_added=30,
    fixed=("custom_minor", "custom_major"),
)

BOND_BASE = 6
BOND_BANDS = {0: "Lost", 1: "Weak", 3: "Healthy", 5: "Strong", 7: "Deep", 9: "Unshakable"}
"""Each band, by the least strength that it takes."""


def bond_band(strength: int) -> str:
    return BOND_BANDS[max(least for least in BOND_BANDS if least <= strength)]
