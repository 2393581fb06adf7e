"""Taking a hit, and leaving the scene because of one."""

from collections.abc import Sequence
from typing import Annotated, Any

from mechanics.actions import Action, Who
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Choice, Flag, Item, Number, Several, Text
from mechanics.inputs import Record
from mechanics.rulesets.strands import facts, slots, tables
from mechanics.rulesets.strands.fate import change_fate_points
from mechanics.rulesets.strands.rest import restart_rest
from mechanics.rulesets.strands.sheet import Turn, View
from mechanics.wording import counted, listed


def _named(severities: Sequence[str]) -> str:
    return " + ".join(tables.SEVERITIES[severity].name for severity in severities)


class Hit(Record):
    track: Annotated[str, Choice("Track", tables.TRACK_ITEMS)]
    stress: Annotated[int, Number("Stress", 1, 30)]
    description: Annotated[str, Text("What happens", PROSE_LIMIT)] = ""


def _can_it_be_absorbed(view: View, hit: Hit) -> str:
    choice = slots.lightest_choice(view, hit.track, hit.stress)
    if choice is None:
        verdict = f"It cannot be absorbed: {view.character.name} will be taken out."
    elif choice:
        verdict = f"It can be absorbed, with consequences: {_named(choice)} at the least."
    else:
        verdict = "It can be absorbed with no consequence."
    if waiting := len(view.prompts("absorb")):
        return f"{verdict} That leaves out {counted(waiting, 'earlier hit')}, not yet taken."
    return verdict


@Action(
    "Hit",
    "Deals stress to one track. The player then chooses how to take it.",
    who=Who.GM,
    party=True,
    section="hits",
    example="hit composure 3",
    outlook=_can_it_be_absorbed,
)
def hit(turn: Turn, hit: Hit) -> None:
    name = tables.TRACKS[hit.track].name
    turn.tell(facts.HIT, stress=hit.stress, track=name)
    turn.quote(hit.description)
    turn.owe(
        "absorb", note=f"A hit for {hit.stress} {name} stress.", track=hit.track, stress=hit.stress
    )


def _waiting_hit(view: View) -> tuple[str, int]:
    assert view.prompt
    return view.prompt.fixed["track"], view.prompt.fixed["stress"]


def _preview(view: View, severities: Sequence[str]) -> str:
    track, stress = _waiting_hit(view)
    landing = slots.landing(view, track, stress, severities)
    if landing.taken_out:
        effects = ["Takes you out"]
    elif landing.through:
        effects = [f"Marks up to box {landing.marked} of {view.sheet.boxes(track)}"]
    else:
        effects = ["Marks nothing"]
    if landing.wasted:
        effects.append(f"wastes {landing.wasted}")
    if tables.EXTREME in severities:
        effects.append("burns a point of refresh")
    return f"{listed(effects)}."


def _choices(view: View) -> list[Item]:
    if view.prompt is None:
        return []
    track, stress = _waiting_hit(view)

    def item(choice: tuple[str, ...]) -> Item:
        needless = any(
            slots.soak(view, choice) - slots.soak(view, [one]) >= stress for one in choice
        )
        label, group = _named(choice) or "No consequence", "More than the hit needs"
        return Item(choice, label, _preview(view, choice), group if needless else "", needless)

    return sorted(map(item, slots.legal_choices(view, track)), key=lambda each: each.folded)


def _phrase(severity: str) -> Text:
    label = f"The {tables.SEVERITIES[severity].name} consequence, in a phrase"
    return Text(label, NAME_LIMIT, needed=True, shown_with=("consequences", (severity,)))


class Absorbing(Record):
    track: str
    stress: int
    consequences: Annotated[
        tuple[str, ...], Several("Consequences", tables.SEVERITY_ITEMS, _choices)
    ] = ()
    minor_phrase: Annotated[str, _phrase("minor")] = ""
    major_phrase: Annotated[str, _phrase("major")] = ""
    severe_phrase: Annotated[str, _phrase("severe")] = ""
    extreme_phrase: Annotated[str, _phrase("extreme")] = ""
    concede: Annotated[
        bool,
        Flag(
            "Offer to concede",
            help="Leave the scene on agreed terms, for a fate point.",
            shown_with=("consequences", tuple(tables.SEVERITIES)),
        ),
    ] = False
    terms: Annotated[
        str, Text("How you would leave", 500, needed=True, shown_with=("concede", (True,)))
    ] = ""


def _least_that_keeps_them_in(view: View) -> dict[str, Any]:
    return {"consequences": slots.lightest_choice(view, *_waiting_hit(view)) or ()}


@Action(
    "Take the hit",
    "Choose which consequences soak the hit. Whatever is left marks the track.",
    owed=True,
    urgent=True,
    section="hits",
    outlook=lambda view, absorbing: _preview(view, absorbing.consequences),
    assume=_least_that_keeps_them_in,
)
def absorb(turn: Turn, absorbing: Absorbing) -> None:
    track, severities = absorbing.track, absorbing.consequences
    if reason := slots.why_not_take(turn, track, severities):
        raise Refused(reason, "consequences")
    landing = slots.landing(turn, track, absorbing.stress, severities)
    if absorbing.concede and not severities:
        raise Refused("Conceding takes at least one consequence against this hit.", "concede")
    if absorbing.concede and landing.taken_out:
        raise Refused("It is too late to concede: this would take them out.", "concede")

    name = tables.TRACKS[track].name
    turn.tell(facts.ABSORBED, track=name, stress=absorbing.stress)
    for severity in severities:
        _take_consequence(turn, track, severity, getattr(absorbing, f"{severity}_phrase"))
    turn.update(**{track: landing.marked})
    restart_rest(turn)
    if landing.taken_out:
        turn.enter("taken_out")
        turn.tell(facts.TAKEN_OUT, track=name)
    elif landing.through:
        turn.tell(facts.MARKED, track=name, marked=landing.marked, boxes=turn.sheet.boxes(track))
    else:
        turn.tell(facts.SOAKED)
    if absorbing.concede:
        turn.tell(facts.OFFERED_TERMS if absorbing.terms else facts.OFFERED, terms=absorbing.terms)
        turn.owe("agree_concession", note=absorbing.terms)


def _take_consequence(turn: Turn, track: str, severity: str, phrase: str) -> None:
    taken = turn.add_disorder(tables.KINDS[tables.Consequence(track, severity).key], phrase)
    turn.tell(facts.CONSEQUENCE, consequence=taken.name, severity=_named([severity]))
    if severity == tables.EXTREME:
        turn.update(refresh=turn.sheet.refresh - 1)
        turn.tell(facts.BURNED, refresh=turn.sheet.refresh)


class Agreement(Record):
    agree: Annotated[bool, Flag("Do you accept the terms?", yes="Agree", no="Turn it down")]


@Action(
    "Answer the concession",
    "If agreed, the character leaves the scene and earns a fate point. The consequence stays.",
    who=Who.GM,
    owed=True,
    section="conceding",
)
def agree_concession(turn: Turn, agreement: Agreement) -> None:
    if agreement.agree:
        turn.enter("conceded")
        change_fate_points(turn, 1)
    turn.tell(facts.CONCEDED if agreement.agree else facts.NOT_CONCEDED)


@Action(
    "Bring back in",
    "Ends being taken out, or having conceded.",
    who=Who.GM,
    party=True,
    section="conceding",
    unless=lambda view: None if view.character.state else f"{view.character.name} is not out.",
    relevant=lambda view: view.character.state is not None,
)
def back_in(turn: Turn) -> None:
    come_back_in(turn)


def come_back_in(turn: Turn) -> None:
    if turn.character.state:
        turn.enter(None)
        turn.tell(facts.BACK_IN)
