"""The rolls that the GM calls for, and any other d20 roll."""

from typing import Annotated

from mechanics.actions import Action, Who
from mechanics.errors import Refused
from mechanics.fields import PROSE_LIMIT, Choice, Flag, Item, Number, Text, items
from mechanics.inputs import Record
from mechanics.keeping import Keeping
from mechanics.rolls import Modifier
from mechanics.rulesets.bright_future import facts, tables
from mechanics.rulesets.bright_future.saves import (
    Circumstances,
    lose_stability,
    roll_d20,
    stability_save,
)
from mechanics.rulesets.bright_future.sheet import Turn, View, ability_score, modifier
from mechanics.rulesets.bright_future.skills import LongTask

OWN = "own"
_OWN_ONLY = ("entry", (OWN,))


def _levels(view: View) -> list[Item]:
    levels = view.rows(tables.LEVELS)
    return [Item(key, f"{level.name}, DC {level.dc}") for key, level in levels.items()]


def _catalogue(view: View) -> list[Item]:
    allowed = [item for item in tables.threat_items(view) if item.value not in view.state.ruled_out]
    return [*allowed, Item(OWN, "Something else", "Set the aspect and level")]


class Threat(Circumstances):
    description: Annotated[
        str, Text("What happens", PROSE_LIMIT, help="Shown even if Stability is hidden.")
    ] = ""
    entry: Annotated[str, Choice("Threat", _catalogue)] = OWN
    aspect: Annotated[str | None, Choice("Aspect", tables.ASPECT_ITEMS, shown_with=_OWN_ONLY)] = (
        None
    )
    level: Annotated[str | None, Choice("Level", _levels, shown_with=_OWN_ONLY)] = None


def _as_a_row(view: View, threat: Threat) -> dict[str, str | None]:
    return {"name": threat.description, "aspect": threat.aspect, "level": threat.level}


@Action(
    "Threat",
    "A stability save, and the loss that follows.",
    who=Who.GM,
    rolls=True,
    may_break=True,
    party=True,
    section="threats",
    spelled_by=("aspect", "level", "entry"),
    example="trauma 3",
    keeps=Keeping(tables.CATALOGUE, _as_a_row, shown_with=_OWN_ONLY, asks_name=True),
)
def threat(turn: Turn, threat: Threat) -> None:
    entry = turn.every_row(tables.CATALOGUE).get(threat.entry)
    aspect, level_key = (entry.aspect, entry.level) if entry else (threat.aspect, threat.level)
    if aspect is None or level_key is None:
        raise Refused("Pick a threat from the catalogue, or set both its aspect and its level.")
    level = turn.row(tables.LEVELS, level_key)
    what = {"aspect": tables.ASPECTS[aspect].name, "level": level.name.lower()}
    if entry:
        turn.tell(facts.FACED_ENTRY, entry=entry.name, **what)
    else:
        turn.tell(facts.FACED, **what)
    turn.quote(threat.description)

    saved = stability_save(turn, level.dc, threat)
    if loss := level.loss_on_success if saved else level.loss_on_failure:
        lose_stability(turn, aspect, loss)
    else:
        turn.tell(facts.HELD)
    if not saved:
        turn.tell(facts.CHANGED_A_LITTLE)


class Loss(Record):
    aspect: Annotated[str, Choice("Aspect", tables.ASPECT_ITEMS)]
    points: Annotated[int, Number("Points", 1, 20)]


@Action(
    "Lose Stability",
    "A loss with no save. At 0 the character snaps, as after a threat.",
    who=Who.GM,
    party=True,
    section="threats",
)
def lose(turn: Turn, loss: Loss) -> None:
    lose_stability(turn, loss.aspect, loss.points)


def _no_craving(view: View) -> str | None:
    if not view.has("addiction"):
        return f"{view.character.name} has no addiction."
    if not view.in_session:
        return "A craving comes only in a game session."
    return "The craving has already come in this game session." if view.sheet.craved else None


class Craving(Record):
    can_feed: Annotated[
        bool, Flag("Can they feed the habit?", yes="They can feed it", no="They cannot")
    ]


@Action(
    "Craving",
    "A stability save against an addiction. Failing with no way to feed it costs 1 Trauma.",
    who=Who.GM,
    rolls=True,
    section="issues",
    unless=_no_craving,
    relevant=lambda view: view.has("addiction"),
)
def craving(turn: Turn, craving: Craving) -> None:
    turn.update(craved=True)
    turn.tell(facts.CRAVED, means="can" if craving.can_feed else "cannot")
    if stability_save(turn, turn.options.craving_dc):
        turn.tell(facts.RESISTED)
    elif craving.can_feed:
        turn.tell(facts.GAVE_IN)
    else:
        lose_stability(turn, "trauma", 1)


class Check(Circumstances):
    ability: Annotated[str, Choice("Ability", items(tables.ABILITIES))]
    dc: Annotated[int, Number("DC")]
    long_task: LongTask = False
    poison_or_disease: Annotated[
        bool, Flag("A save against poison or disease", when=lambda v: v.has("srid"))
    ] = False


@Action(
    "Other check",
    "Any other d20 roll, with the effects of the character's issues.",
    rolls=True,
    party=True,
    section="issues",
)
def check(turn: Turn, check: Check) -> None:
    if check.dysmorphia and check.ability not in tables.DYSMORPHIA_ABILITIES:
        raise Refused("Dysmorphia hinders only Strength, Dexterity and Charisma.", "dysmorphia")
    hindrances = []
    if check.long_task and turn.has("absence"):
        hindrances.append("absence")
    if check.poison_or_disease and check.ability == "con" and turn.has("srid"):
        hindrances.append("immune deficiency")
    name = tables.ABILITIES[check.ability]
    modifiers = [Modifier(name, modifier(ability_score(turn, check.ability)))]
    made = roll_d20(turn, name, check.dc, modifiers, check, hindrances=hindrances, open=True)
    turn.tell(facts.CHECKED, verdict="passes" if made else "fails", ability=name)
