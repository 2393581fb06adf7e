"""The further apart two people are in Humanity, the harder they find it to deal."""

from typing import Annotated

from mechanics.actions import Action, Shortcut
from mechanics.drawing import Figure, Grid
from mechanics.errors import Refused
from mechanics.fields import Choice, Item, Number
from mechanics.inputs import Record
from mechanics.rulesets.highwayman import facts, tables
from mechanics.rulesets.highwayman.sheet import Turn, View
from mechanics.wording import signed

OUTSIDER = "outsider"


def _speakers(view: View) -> list[Item]:
    members = (
        Item(each.character_id, each.character.name, f"Humanity {each.sheet.humanity}")
        for each in view.party
        if each.character_id != view.character_id
    )
    return [*members, Item(OUTSIDER, "Someone else")]


class Dealing(Record):
    other: Annotated[str, Choice("With whom", _speakers)] = OUTSIDER
    humanity: Annotated[
        int | None,
        Number(
            "Their Humanity",
            0,
            tables.FULL_HUMANITY,
            help=f"{tables.FULL_HUMANITY} for someone with no cyberware.",
            shown_with=("other", (OUTSIDER,)),
        ),
    ] = None


def _usual_dealings(view: View) -> list[Shortcut]:
    *members, _ = _speakers(view)
    return [
        *(Shortcut(member.label, {"other": member.value}, member.help) for member in members),
        Shortcut("Someone unaltered", {"humanity": tables.FULL_HUMANITY}),
    ]


@Action(
    "Deal with someone",
    "Finds what the gap in Humanity adds to the DC of persuading, bartering and the like.",
    section="humanity",
    shortcuts=_usual_dealings,
)
def talk(turn: Turn, dealing: Dealing) -> None:
    if dealing.other != OUTSIDER:
        member = turn.of(dealing.other)
        other, theirs = member.character.name, member.sheet.humanity
    elif dealing.humanity is not None:
        other, theirs = f"someone of Humanity {dealing.humanity}", dealing.humanity
    else:
        raise Refused("Choose a party member, or give the other speaker's Humanity.", "humanity")
    own = turn.sheet.humanity
    added = tables.gap_modifier(own, theirs)
    turn.conclude(added, f"DC {signed(added)}")
    turn.tell(facts.TALKED, other=other, gap=abs(own - theirs), added=added)


def draw_party(view: View) -> list[Figure]:
    party = [each.character for each in view.party]
    humanity = {each.id: view.of(each.id).sheet.humanity for each in party}

    def added(one: str, theirs: int) -> str:
        return signed(tables.gap_modifier(humanity[one], theirs))

    rows = tuple(
        (
            f"{one.name} ({humanity[one.id]})",
            *("—" if other is one else added(one.id, humanity[other.id]) for other in party),
            added(one.id, tables.FULL_HUMANITY),
        )
        for one in party
    )
    headers = ("Speaker", *(each.name for each in party), "Someone unaltered")
    note = "What the gap in Humanity adds to the DC when these two deal with each other."
    return [Grid("Humanity", headers, rows, note=note, brief=False)] if party else []
