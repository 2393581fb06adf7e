"""The losses that the GM calls for, and the choice of who pays for one."""

from typing import Annotated

from mechanics.actions import Action, Shortcut, Who
from mechanics.common.percentile import LossText, LossWithoutATest, may_test_own_san, read_loss
from mechanics.errors import Refused
from mechanics.fields import PROSE_LIMIT, Choice, Item, Number, Text
from mechanics.inputs import Record
from mechanics.keeping import Keeping
from mechanics.rulesets.agents import bonds, facts, san, tables
from mechanics.rulesets.agents.rolling import D6, threat_test
from mechanics.rulesets.agents.sheet import MOST_UNNATURAL, Turn, View
from mechanics.state import Audience

OWN = "own"
_OWN_ONLY = ("entry", (OWN,))
_SOURCES = tuple(
    Item(key, name, "Adds a mark" if key in tables.ADAPTABLE else "No mark")
    for key, name in tables.SOURCES.items()
)

Description = Annotated[str, Text("What happens", PROSE_LIMIT, help="Shown even if SAN is hidden.")]


def _threats(view: View) -> list[Item]:
    allowed = [item for item in tables.threat_items(view) if item.value not in view.state.ruled_out]
    return [Item(OWN, "Something else", "Type the loss"), *allowed]


class Sanity(Record):
    entry: Annotated[str, Choice("Threat", _threats)] = OWN
    loss: Annotated[
        str | None,
        LossText("Loss", help="As the scenario prints it, such as 1/1d6.", shown_with=_OWN_ONLY),
    ] = None
    source: Annotated[str | None, Choice("Source", _SOURCES, shown_with=_OWN_ONLY)] = None
    description: Description = ""


def _assumes_no_leaning(view: View, inputs: Record) -> str:
    return "These odds assume no leaning on a bond." if bonds.can_lean(view) else ""


def _as_a_row(view: View, threat: Sanity) -> dict[str, object]:
    return {"source": threat.source, "loss": threat.loss}


@Action(
    "SAN test",
    "A test of SAN, and the loss that follows.",
    who=Who.GM,
    rolls=True,
    may_break=True,
    may_not_roll=True,
    party=True,
    section="losing",
    outlook=_assumes_no_leaning,
    called_aloud=may_test_own_san,
    spelled_by=("loss", "entry"),
    also_called=("SAN",),
    example="1/1d6 unnatural",
    keeps=Keeping(tables.THREATS, _as_a_row, shown_with=_OWN_ONLY, asks_name=True),
)
def sanity(turn: Turn, threat: Sanity) -> None:
    entry = turn.every_row(tables.THREATS).get(threat.entry)
    source, written = (entry.source, entry.loss) if entry else (threat.source, threat.loss)
    if written is None:
        raise Refused("Type the loss, such as 1/1d6.", "loss")
    if source is None:
        raise Refused("Choose the source of the loss.", "source")
    if entry:
        turn.tell(facts.FACED_ENTRY, entry=entry.name, source=source, loss=written)
    else:
        turn.tell(facts.FACED, source=source, loss=written)
    turn.quote(threat.description)

    if turn.sheet.is_adapted(source):
        turn.conclude(result := "success")
        turn.tell(facts.NUMB)
    else:
        result = threat_test(turn)
    on_success, on_failure = read_loss(written)
    if result == "critical":
        points = on_success.least
    elif result == "fumble":
        points = on_failure.most
    else:
        points = (on_success if result == "success" else on_failure).roll(turn, "SAN lost")
    san.threaten(turn, source, points)


class Lose(LossWithoutATest):
    source: Annotated[str, Choice("Source", _SOURCES)]
    gain: Annotated[int, Number("Unnatural gained", 0, MOST_UNNATURAL, help="As from a tome.")] = 0
    description: Description = ""


@Action(
    "Lose SAN",
    "A loss with no test, such as a tome's.",
    who=Who.GM,
    rolls=True,
    may_not_roll=True,
    may_break=True,
    party=True,
    section="losing",
    outlook=_assumes_no_leaning,
)
def lose(turn: Turn, loss: Lose) -> None:
    amount, before = loss.as_amount(), turn.sheet.unnatural
    turn.tell(facts.UNBRACED, source=loss.source)
    turn.quote(loss.description)
    if loss.gain:
        turn.update(unnatural=min(MOST_UNNATURAL, before + loss.gain))
        turn.update(san=min(turn.sheet.san, turn.sheet.san_max))
        turn.tell(facts.UNDERSTOOD, before=before, after=turn.sheet.unnatural)
    san.threaten(turn, loss.source, amount.roll(turn, "SAN lost"))


def _ways_to_take_it(view: View) -> list[Item]:
    points = view.prompt.fixed["points"] if view.prompt and not view.veiled else None
    cost = "Lose all of it" if points is None else f"Lose {points} SAN"
    if points and points >= tables.INSANITY_AT:
        cost += ", and lose control"
    return [Item(None, "Carry it alone", cost), *bonds.leaning_items(view)]


class TakeLoss(Record):
    source: str
    points: int
    bond: Annotated[str | None, Choice("Who pays", _ways_to_take_it)] = None


@Action(
    "Take the loss",
    "Lean on someone, and 1d4 comes off the loss, off that bond and off your WP. If it takes "
    "your last WP, it is for nothing.",
    owed=True,
    urgent=True,
    rolls=True,
    section="leaning",
    shortcuts=lambda view: [
        Shortcut(each.label, {"bond": each.value}, each.help) for each in _ways_to_take_it(view)
    ],
    assume=lambda view: {},
    in_odds=True,
)
def take_loss(turn: Turn, loss: TakeLoss) -> None:
    points = loss.points
    if loss.bond is None:
        turn.tell(facts.ALONE)
    else:
        points -= bonds.lean(turn, loss.bond)
    if points > 0:
        san.land(turn, loss.source, points)
    else:
        turn.tell(facts.ABSORBED)


def _undecided(view: View) -> list[View]:
    return [each for each in map(view.of, view.state.characters) if each.owes("take_loss")]


@Action(
    "Take all losses as rolled",
    "Every loss that is waiting lands, with no leaning.",
    who=Who.GM,
    for_table=True,
    quick=True,
    section="leaning",
    unless=lambda view: None if _undecided(view) else "No loss is waiting.",
)
def take_losses(turn: Turn) -> None:
    waiting = _undecided(turn)
    told_to = {
        prompt.audience
        for each in waiting
        for prompt in each.prompts("take_loss")
        if not each.character.hidden
    }
    if Audience.EVERYONE not in told_to:
        turn.entry.audience = Audience.GM
    turn.tell(facts.ALL_ALONE)
    for agent in (turn.of(each.character.id) for each in waiting):
        # One loss can take an agent out of play, and their other prompts with them.
        while prompt := next(iter(agent.prompts("take_loss")), None):
            own = Turn.begin(
                turn.log,
                take_loss.key,
                take_loss.kind,
                agent.character_id,
                audience=prompt.audience,
            )
            own.drop([prompt])
            take_loss.run(own, TakeLoss(**prompt.fixed))


class Adapt(Record):
    source: str


@Action(
    "Pay for adapting",
    "Growing numb costs 1d6: of CHA and every bond for violence, and of POW for helplessness.",
    owed=True,
    urgent=True,
    rolls=True,
    section="adapting",
)
def adapt(turn: Turn, adapted: Adapt) -> None:
    die, sheet = D6.roll(turn, "Adapting", open=True), turn.sheet
    if adapted.source == "helplessness":
        power = max(1, sheet.pow - die)
        turn.update(pow=power, wp=min(sheet.wp, power))
        turn.tell(facts.RESIGNED, before=sheet.pow, after=power)
        return
    turn.update(cha=max(1, sheet.cha - die))
    turn.tell(facts.HARDENED, before=sheet.cha, after=turn.sheet.cha, points=die)
    for bond in bonds.living(turn):
        left = max(0, (bond.strength or 0) - die)
        bonds.remember_hurt(turn, bond, die)
        turn.update_bond(bond, strength=left)
        if not left:
            turn.tell(facts.BOND_BROKE, bond=bond.name)
