"""Temporary insanity, disorders and their episodes."""

from typing import Annotated

from mechanics.actions import Action, Who
from mechanics.fields import NAME_LIMIT, RANDOM, Choice, Item, Text
from mechanics.inputs import Record
from mechanics.keeping import Keeping
from mechanics.rulesets.agents import bonds, facts, tables
from mechanics.rulesets.agents.rolling import SUCCESSES, san_test
from mechanics.rulesets.agents.sheet import Turn, View
from mechanics.rulesets.agents.skills import owe_learning
from mechanics.state import Audience, Disorder, Prompt

_BY_THE_DICE = Item(RANDOM, "Let the dice pick")
_REPRESSIBLE = ("insanity", "endure")


class Repressible(Record):
    tried: bool = False


class Insanity(Repressible):
    response: Annotated[str, Choice("Response", (*tables.RESPONSE_ITEMS, _BY_THE_DICE))]


@Action(
    "Lose control",
    "Temporary insanity. Choose what the agent does until it passes.",
    owed=True,
    urgent=True,
    rolls=True,
    section="insanity",
)
def insanity(turn: Turn, chosen: Insanity) -> None:
    response = chosen.response
    if response == RANDOM:
        response = turn.pick("Response", tables.RESPONSE_ITEMS)
    turn.enter(tables.RESPONSES[response])
    turn.tell(facts.RESPONSES[response])


def _untried(view: View) -> Prompt | None:
    prompts = (prompt for action in _REPRESSIBLE for prompt in view.prompts(action))
    return next((prompt for prompt in prompts if not prompt.fixed.get("tried")), None)


def _cannot_repress(view: View) -> str | None:
    if not _untried(view):
        return "Only an insanity or an episode that is on its way can be repressed, once each."
    if not bonds.can_lean(view):
        return f"Repressing takes {tables.WP_TO_LEAN} WP or more, and a bond that is not broken."
    return None


class Repress(Record):
    bond: Annotated[str, Choice("Who pays", bonds.leaning_items)]


@Action(
    "Try to repress it",
    "One try. It costs 1d4 WP. If any WP are left, the bond loses as much, and a successful SAN "
    "test keeps the agent in control.",
    rolls=True,
    alone=True,
    beside=_REPRESSIBLE,
    section="insanity",
    unless=_cannot_repress,
    relevant=lambda view: not _cannot_repress(view),
)
def repress(turn: Turn, leaning: Repress) -> None:
    prompt = _untried(turn)
    assert prompt
    if prompt.audience is not Audience.EVERYONE:
        turn.entry.audience = prompt.audience if turn.actor.gm else Audience.PLAYER
    if bonds.lean(turn, leaning.bond) and san_test(turn) in SUCCESSES:
        turn.drop([prompt])
        turn.tell(facts.REPRESSED)
    else:
        turn.update_prompt(prompt, fixed={**prompt.fixed, "tried": True})
        turn.tell(facts.NOT_REPRESSED)


def _listed_disorders(view: View) -> list[Item]:
    kinds = view.gainable_disorders()
    return [Item(kind.key, kind.name, kind.effect) for kind in kinds if not kind.custom]


def _disorders(view: View) -> list[Item]:
    listed, own = _listed_disorders(view), view.row(tables.DISORDERS, tables.CUSTOM)
    return [*listed, Item(own.key, own.name, own.effect), *([_BY_THE_DICE] if listed else [])]


def _motivations(view: View) -> list[Item]:
    return [Item(each, each) for each in dict.fromkeys(view.sheet.motivations)]


_OWN_ONLY = ("disorder", (tables.CUSTOM,))


class NewDisorder(Record):
    disorder: Annotated[str, Choice("Disorder", _disorders)]
    name: Annotated[str, Text("Name it", NAME_LIMIT, needed=True, shown_with=_OWN_ONLY)] = ""
    detail: Annotated[str, Text("How it shows")] = ""
    motivation: Annotated[
        str | None,
        Choice("Strike out a motivation", _motivations, when=lambda v: bool(v.sheet.motivations)),
    ] = None


@Action(
    "Take a disorder",
    "The Breaking Point leaves its mark. Choose what the agent now lives with.",
    owed=True,
    urgent=True,
    rolls=True,
    section="disorders",
    keeps=Keeping(
        tables.DISORDERS,
        lambda view, new: {"name": new.name, "effect": new.detail},
        shown_with=_OWN_ONLY,
    ),
)
def disorder(turn: Turn, new: NewDisorder) -> None:
    key = turn.pick("Disorder", _listed_disorders(turn)) if new.disorder == RANDOM else new.disorder
    kind = turn.row(tables.DISORDERS, key)
    name = (new.name or "An unnamed disorder") if kind.custom else ""
    turn.tell(facts.GAINED, disorder=turn.add_disorder(kind, name, new.detail).name)
    if new.motivation:
        turn.update(motivations=tuple(m for m in turn.sheet.motivations if m != new.motivation))
        turn.tell(facts.STRUCK_OUT, motivation=new.motivation)


def held_disorders(view: View) -> list[Item]:
    """The oldest of each kind."""
    return [Item(each.key, each.name) for each in view.disorders if view.disorder(each.key) is each]


class Held(Record):
    disorder: Annotated[str, Choice("Disorder", held_disorders)]


def _by_choice(view: View) -> dict[str, Disorder]:
    """Every disorder held. The oldest of each kind goes by its key, and the others by place too."""
    return {
        each.key if view.disorder(each.key) is each else f"{each.key}_{place}": each
        for place, each in enumerate(view.disorders, 1)
    }


def _every_disorder(view: View) -> list[Item]:
    return [Item(value, each.name) for value, each in _by_choice(view).items()]


class Triggered(Record):
    disorder: Annotated[str, Choice("Disorder", _every_disorder)]


@Action(
    "Trigger an episode",
    "A disorder's trigger has come. The agent goes through an episode, or represses it.",
    who=Who.GM,
    section="disorders",
    relevant=lambda view: bool(view.disorders),
)
def episode(turn: Turn, triggered: Triggered) -> None:
    found = _by_choice(turn)[triggered.disorder]
    kind = turn.disorder_kind(found.key)
    # Not the disorder's own note, which may have fewer readers than this event.
    effect = kind.effect if kind and not kind.custom else ""
    turn.tell(facts.TRIGGERED, disorder=found.name)
    turn.owe("endure", note=f"{found.name}. {effect}".strip(), disorder=found.name)


class Endure(Repressible):
    disorder: str


@Action(
    "Go through the episode",
    "The disorder takes over, until the GM ends it.",
    owed=True,
    urgent=True,
    section="disorders",
)
def endure(turn: Turn, owed: Endure) -> None:
    turn.enter("episode")
    turn.tell(facts.ENDURED, disorder=owed.disorder)


@Action(
    "Calm down",
    "Ends a temporary insanity or an episode.",
    who=Who.GM,
    party=True,
    section="insanity",
    unless=lambda view: None if view.character.state else f"{view.character.name} is in control.",
)
def calm(turn: Turn) -> None:
    turn.enter(None)
    turn.tell(facts.CALMED)


def on_edit(turn: Turn) -> None:
    """A lost agent whom the GM returns to play is lost no longer."""
    if turn.character.state == "lost" and not turn.character.left:
        turn.enter(None)


def on_session_end(turn: Turn) -> None:
    owe_learning(turn)
    if turn.character.state:
        calm.rule(turn)
