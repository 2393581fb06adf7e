"""Home scenes: what an agent does between missions, and who goes without them for it."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from mechanics.actions import Action, Cost
from mechanics.common.bonds import MOST_BONDS
from mechanics.common.percentile import Amount
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Choice, Flag, Number, Text
from mechanics.inputs import Record
from mechanics.rulesets.agents import bonds, facts, san, tables
from mechanics.rulesets.agents.breaking import held_disorders
from mechanics.rulesets.agents.recovery import end_disorder
from mechanics.rulesets.agents.rolling import D4, D6, SUCCESSES, roll_under, san_test
from mechanics.rulesets.agents.sheet import Turn, View
from mechanics.wording import listed

NONE, ONE = Amount(), Amount(plus=1)


class Outcomes(NamedTuple):
    """The SAN that each result gives, but for a fumble, which takes it."""

    critical: Amount
    success: Amount
    failure: Amount
    fumble: Amount


NATURE = Outcomes(Amount(plus=4), D4, ONE, D4)
MOTIVATION = Outcomes(D4, ONE, NONE, ONE)
TRUTHFUL_THERAPY = Outcomes(Amount(plus=6), D6, ONE, ONE)
GUARDED_THERAPY = Outcomes(Amount(plus=4), D4, NONE, ONE)


def _who_was_hurt(view: View) -> str:
    hurt = [f"{bond.name} (down {bonds.hurt_by(view, bond)})" for bond in bonds.hurt(view)]
    return f"Hurt since the last home scene: {listed(hurt)}." if hurt else ""


Scene = Annotated[
    str,
    Text("The scene", PROSE_LIMIT, help="You can also write it afterwards.", remark=_who_was_hurt),
]
Payer = Annotated[
    str | None,
    Choice(
        "Who sees less of you",
        bonds.living_items,
        opens_on=bonds.strongest,
        when=lambda view: bool(bonds.living(view)),
    ),
]


class Pursuit(Record):
    bond: Payer = None
    scene: Scene = ""


def home_scene(label: str, summary: str, **more: Any) -> Action:
    """It has no one-tap buttons, since its form shows who was hurt and asks who goes without."""
    return Action(
        label, summary, cost=Cost.ACTIVITY, section="home", shortcuts=lambda view: (), **more
    )


def require_payer(view: View, bond: str | None) -> None:
    if bond is None and bonds.living(view):
        raise Refused("Choose the bond that this may cost.", "bond")


def come_home(turn: Turn, scene: str, bond: str | None) -> None:
    require_payer(turn, bond)
    if hurt := bonds.hurt(turn):
        turn.tell(facts.CAME_HOME, bonds=listed(each.name for each in hurt))
    turn.update(hurt={})
    turn.quote(scene)


def pay(turn: Turn, bond: str | None, points: int = 1) -> None:
    if bond is not None:
        bonds.weaken(turn, bond, points, facts.NEGLECTED)


def _change_san(turn: Turn, outcomes: Outcomes, result: str) -> None:
    amount: Amount = getattr(outcomes, result)
    if result == "fumble":
        san.lose_at_home(turn, amount.roll(turn, "SAN lost"))
    else:
        san.regain(turn, amount.roll(turn, "SAN regained"), turn.sheet.rested_san)


def _nothing_to_regain(view: View, given: Mapping[str, Any]) -> str | None:
    most = view.sheet.rested_san
    return f"Home restores no SAN past {most}." if view.sheet.san >= most else None


def _cannot_grow(view: View, given: Mapping[str, Any]) -> str | None:
    meant = [bond for bond in bonds.living(view) if given.get("bond") in (None, bond.name)]
    full = all((bond.strength or 0) >= view.sheet.cha for bond in meant)
    return f"No bond grows past CHA, which is {view.sheet.cha}." if meant and full else None


class Responsibilities(Record):
    bond: Annotated[str, Choice("For whom", bonds.living_items)]
    scene: Scene = ""


@home_scene(
    "Be there for someone",
    "Mend a bond: by 1d6 on a successful SAN test, and by 1 on a failure. A fumble harms it.",
    rolls=True,
    unless=lambda view: None if bonds.living(view) else "No bond is left to mend.",
    futile=_cannot_grow,
)
def responsibilities(turn: Turn, duty: Responsibilities) -> None:
    come_home(turn, duty.scene, duty.bond)
    turn.tell(facts.SHOWED_UP, bond=duty.bond)
    result = san_test(turn)
    if result == "fumble":
        bonds.weaken(turn, duty.bond, D4.roll(turn, "Bond lost", open=True), facts.QUARRELLED)
        san.lose_at_home(turn, 1)
        return
    gain = D6 if result in SUCCESSES else ONE
    bonds.strengthen(turn, duty.bond, gain.roll(turn, "Bond gained", open=True))
    if result == "critical":
        san.regain(turn, 1, turn.sheet.rested_san)


@home_scene(
    "Get away from it all",
    "Time alone in nature: 1d4 SAN on a successful SAN test, and 1 on a failure. A bond loses 1.",
    rolls=True,
    futile=_nothing_to_regain,
)
def nature(turn: Turn, pursuit: Pursuit) -> None:
    come_home(turn, pursuit.scene, pursuit.bond)
    turn.tell(facts.WENT_OUTDOORS)
    result = san_test(turn)
    pay(turn, pursuit.bond)
    _change_san(turn, NATURE, result)


@home_scene(
    "Follow a motivation",
    "A successful SAN test gives 1 SAN, and then a bond loses 1.",
    rolls=True,
    futile=_nothing_to_regain,
)
def motivation(turn: Turn, pursuit: Pursuit) -> None:
    come_home(turn, pursuit.scene, pursuit.bond)
    turn.tell(facts.PURSUED)
    result = san_test(turn)
    if result in SUCCESSES:
        pay(turn, pursuit.bond)
    _change_san(turn, MOTIVATION, result)


class NewBond(Record):
    name: Annotated[str, Text("With whom", NAME_LIMIT, needed=True, makes_a_bond=True)]
    bond: Payer = None
    scene: Scene = ""


@home_scene(
    "Let someone new in",
    "A successful test of CHA × 5 begins a bond at half CHA, and then an old one loses 1.",
    rolls=True,
)
def new_bond(turn: Turn, new: NewBond) -> None:
    if not new.name:
        raise Refused("A bond needs a name.", "name")
    if any(bond.name == new.name for bond in turn.bonds):
        raise Refused(f"{turn.character.name} already has a bond with {new.name}.", "name")
    if len(turn.bonds) >= MOST_BONDS:
        raise Refused(f"A character can have {MOST_BONDS} bonds at most.")
    come_home(turn, new.scene, new.bond)
    turn.tell(facts.REACHED_OUT, person=new.name)
    if roll_under(turn, "CHA × 5", 5 * turn.sheet.cha, open=True) in SUCCESSES:
        bonds.begin(turn, new.name)
        pay(turn, new.bond)
    else:
        turn.tell(facts.CAME_TO_NOTHING)


class Therapy(Record):
    truthful: Annotated[bool, Flag("Tell the truth", help="It heals more.")] = True
    skill: Annotated[
        int, Number("Therapist's skill", 1, 99, alone=lambda view: view.downtime.therapy_skill)
    ] = 50
    disorder: Annotated[
        str | None,
        Choice(
            "The disorder to work on",
            held_disorders,
            help="A critical ends it. With none chosen, it ends the oldest.",
            when=lambda view: len(view.disorders) > 1,
        ),
    ] = None
    bond: Payer = None
    scene: Scene = ""


@home_scene(
    "Go to therapy",
    "A test of the therapist's skill restores SAN, and a critical ends a disorder. A bond loses 1.",
    rolls=True,
    futile=lambda view, given: None if view.disorders else _nothing_to_regain(view, given),
)
def therapy(turn: Turn, visit: Therapy) -> None:
    come_home(turn, visit.scene, visit.bond)
    turn.tell(facts.TOLD_THE_TRUTH if visit.truthful else facts.HELD_BACK)
    result = roll_under(turn, "Therapy", visit.skill)
    pay(turn, visit.bond)
    _change_san(turn, TRUTHFUL_THERAPY if visit.truthful else GUARDED_THERAPY, result)
    if result == "critical" and turn.disorders:
        end_disorder(turn, visit.disorder or turn.disorders[0].key)
        _rely_on_the_therapist(turn, visit.bond)


def _rely_on_the_therapist(turn: Turn, paid: str | None) -> None:
    if any(bond.name == tables.THERAPIST for bond in turn.bonds):
        bonds.strengthen(turn, tables.THERAPIST, D4.roll(turn, "Bond gained", open=True))
    else:
        bonds.begin(turn, tables.THERAPIST)
    if paid not in (None, tables.THERAPIST):
        pay(turn, paid, D4.roll(turn, "Bond lost", open=True))
