"""The weekly chance to recover, with therapy or without."""

from typing import Annotated, Literal

from mechanics.actions import Action, Shortcut, Who
from mechanics.errors import Refused
from mechanics.fields import Choice, Flag, Item, Number
from mechanics.gametime import WEEK
from mechanics.inputs import Record
from mechanics.rolls import Modifier, Total
from mechanics.ruleset import Cycle
from mechanics.rulesets.highwayman import facts, tables
from mechanics.rulesets.highwayman.saves import Save, wil_save
from mechanics.rulesets.highwayman.sheet import MOST_SPENT, Turn, View, tier_of
from mechanics.state import Disorder
from mechanics.wording import number, percent, whole_if_possible

FEE = f"${tables.THERAPY_FEE:,}"


def _is_troubled(view: View) -> bool:
    return bool(view.sheet.psychosis or view.disorders)


WEEKLY = Cycle("Weekly recovery", WEEK, _is_troubled, owes="week")


def _week_at_hand(view: View) -> int:
    """The number of the week being answered, or else of the next that will be."""
    owed = [view.prompt] if view.prompt and view.prompt.action == "week" else view.prompts("week")
    return owed[0].due // WEEK if owed else view.now // WEEK + 1


def is_in_therapy(view: View, disorder: Disorder) -> bool:
    """It was taken to therapy in the week before the one at hand."""
    return view.sheet.last_therapy == (disorder.id, _week_at_hand(view) - 1)


def _therapy_helps(view: View, disorder: Disorder) -> bool:
    return view.options.therapy_bonus_week == 1 or is_in_therapy(view, disorder)


def _is_old_enough(view: View, disorder: Disorder) -> bool:
    return disorder.gained_at < _week_at_hand(view) * WEEK


def _save_against(view: View, disorder: Disorder, helped: bool) -> Save:
    bonuses = [Modifier("Therapy", tables.THERAPY_BONUS)] if helped else []
    label = f"WIL save against “{disorder.name}”"
    return wil_save(view.sheet, tier_of(view, disorder).weekly_dc, *bonuses, label=label)


def _difficulty(tier: tables.Tier) -> str:
    return f"{tier.name}, DC {tier.weekly_dc}"


def _therapy_save(view: View) -> Save:
    return wil_save(view.sheet, tables.THERAPY_DC, label="WIL save in therapy")


def _places(view: View) -> list[Item]:
    return [
        Item(place, disorder.name, _difficulty(tier_of(view, disorder)))
        for place, disorder in enumerate(view.disorders, 1)
    ]


class _OneOfTheirs(Choice):
    """A disorder by its place, or by its id, since a cure moves up those after it."""

    def on_forms(self, view: View) -> list[Item]:
        pairs = zip(self.offered(view), view.disorders, strict=True)
        return [item._replace(value=disorder.id) for item, disorder in pairs]

    def clean(self, value: object, view: View) -> object:
        if not isinstance(value, str):
            return super().clean(value, view)
        for place, disorder in enumerate(view.disorders, 1):
            if disorder.id == value:
                return place
        raise Refused(f"{view.character.name} does not have that disorder now. Choose again.")


def _therapies(view: View) -> list[Item]:
    therapies = [
        Item("none", "No therapy", "Costs nothing."),
        Item("points", "Therapy for psychosis", f"{FEE}. A save to shed 1 point."),
    ]
    if view.disorders:
        bonus = f"{FEE}. A course of it adds {tables.THERAPY_BONUS} to that disorder's save."
        therapies.append(Item("disorder", "Therapy for a disorder", bonus))
    return therapies


class Week(Record):
    therapy: Annotated[Literal["none", "points", "disorder"], Choice("Therapy", _therapies)] = (
        "none"
    )
    target: Annotated[
        int | None, _OneOfTheirs("Which disorder", _places, shown_with=("therapy", ("disorder",)))
    ] = None
    roll: Annotated[
        bool, Flag("Try to shake off each disorder", when=lambda view: bool(view.disorders))
    ] = True


def _worth(view: View, chosen: Week) -> str:
    """What the money buys."""
    if chosen.therapy == "points":
        if not view.sheet.psychosis:
            return "There is no psychosis to shed."
        return f"{FEE} for a {percent(_therapy_save(view).chance)} chance to shed 1 point."
    if chosen.therapy == "none" or chosen.target is None:
        running = any(is_in_therapy(view, disorder) for disorder in view.disorders)
        loses_bonus = running and view.options.therapy_bonus_week > 1
        return "Missing a week ends the course of therapy." if loses_bonus else ""
    disorder = view.disorders[chosen.target - 1]
    plain, helped = (percent(_save_against(view, disorder, each).chance) for each in (False, True))
    if plain == helped:
        return f"{FEE}, and the chance of a cure stays at {plain} even with the bonus."
    if chosen.roll and _therapy_helps(view, disorder) and _is_old_enough(view, disorder):
        return f"{FEE} raises this week's chance of a cure from {plain} to {helped}."
    return f"{FEE}. Going again next week raises the chance of a cure from {plain} to {helped}."


def _usual_weeks(view: View) -> list[Shortcut]:
    def shortcut(label: str, week: Week, **more: str) -> Shortcut:
        return Shortcut(label, week.model_dump(exclude_defaults=True) | more, _worth(view, week))

    weeks = [shortcut("No therapy", Week())]
    if view.sheet.can_pay:
        if view.sheet.psychosis:
            weeks.append(shortcut("Therapy for psychosis", Week(therapy="points")))
        weeks += [
            shortcut(
                f"Therapy for “{each.name}”", Week(therapy="disorder", target=n), target=each.id
            )
            for n, each in enumerate(view.disorders, 1)
        ]
    return weeks


@Action(
    "See the week through",
    f"A WIL save against each disorder, and one appointment of therapy if they pay {FEE}.",
    owed=True,
    rolls=True,
    section="recovery",
    moot=lambda view: not _is_troubled(view),
    shortcuts=_usual_weeks,
    outlook=_worth,
    assume=lambda view: {},
)
def week(turn: Turn, chosen: Week) -> None:
    if chosen.therapy == "disorder" and chosen.target is None:
        raise Refused("Choose the disorder that the therapy is for.", "target")
    if chosen.therapy != "disorder" and chosen.target is not None:
        raise Refused("Only therapy for a disorder takes one as its target.", "target")
    if chosen.therapy != "none":
        _pay(turn)
    turn.tell(facts.WEEK_PASSED, week=_week_at_hand(turn))

    helped = None
    if chosen.target is not None:
        target = turn.disorders[chosen.target - 1]
        helped = target if _therapy_helps(turn, target) else None
        turn.update(last_therapy=(target.id, _week_at_hand(turn)))
        turn.tell(facts.THERAPY_FOR_DISORDER, fee=FEE, disorder=target.name)
    elif chosen.therapy == "points":
        turn.tell(facts.THERAPY_FOR_POINTS, fee=FEE)
        if turn.roll(_therapy_save(turn)):
            _shed(turn, 1)
        else:
            turn.tell(facts.NO_RELIEF)

    faced = [disorder for disorder in turn.disorders if _is_old_enough(turn, disorder)]
    if chosen.roll:
        for disorder in faced:
            _try_to_shake_off(turn, disorder, helped=disorder is helped)
    elif faced:
        turn.tell(facts.PASSED)


def _pay(turn: Turn) -> None:
    sheet, fee = turn.sheet, tables.THERAPY_FEE
    if not sheet.can_pay:
        reason = f"Therapy costs {FEE}, and {turn.character.name} has ${sheet.funds:,}."
        raise Refused(reason, "therapy")
    funds = None if sheet.funds is None else sheet.funds - fee
    turn.update(funds=funds, spent=min(MOST_SPENT, sheet.spent + fee))


def _try_to_shake_off(turn: Turn, disorder: Disorder, *, helped: bool) -> None:
    # Psychosis bears on whether owed weeks lapse, but only until a disorder has persisted.
    all_cured_so_far = turn.disorders[0].id == disorder.id
    turn.checkpoint(turn.sheet.psychosis if all_cured_so_far else None)
    if turn.roll(_save_against(turn, disorder, helped)):
        turn.end_disorder(disorder)
        turn.tell(facts.CURED, disorder=disorder.name)
        _shed(turn, turn.roll(Total(label="Psychosis shed", pool=(tier_of(turn, disorder).shed,))))
    else:
        turn.tell(facts.PERSISTS, disorder=disorder.name)


def _shed(turn: Turn, points: float) -> None:
    if before := turn.sheet.psychosis:
        left = max(0.0, before - points)
        turn.update(psychosis=left)
        turn.tell(facts.SHED, points=whole_if_possible(before - left), left=number(left))


class Relief(Record):
    points: Annotated[float, Number("Psychosis", 0.5, 99, halves=True)]


@Action(
    "Shed psychosis",
    "Relief by any other means. It cures no disorder.",
    who=Who.GM,
    party=True,
    section="recovery",
    unless=lambda view: None if view.sheet.psychosis else "There is no psychosis to shed.",
)
def shed(turn: Turn, relief: Relief) -> None:
    _shed(turn, relief.points)


class Cure(Record):
    target: Annotated[int, _OneOfTheirs("Disorder", _places)]


@Action(
    "Cure a disorder",
    "Ends it at the GM's word. No psychosis is shed.",
    who=Who.GM,
    section="recovery",
    relevant=lambda view: bool(view.disorders),
)
def cure(turn: Turn, cure: Cure) -> None:
    disorder = turn.disorders[cure.target - 1]
    turn.end_disorder(disorder)
    turn.tell(facts.CURED, disorder=disorder.name)
