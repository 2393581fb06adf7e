"""Healing a consequence: a test sets how long it takes, and a timer ends it.

No test fails outright, so a consequence has been tested exactly when it has a timer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from mechanics.actions import Action, Shortcut, Who
from mechanics.errors import Refused
from mechanics.fields import Choice, Item, Number
from mechanics.gametime import moment
from mechanics.inputs import Record
from mechanics.rolls import FATE, Group, Modifier, Total
from mechanics.rulesets.strands import facts, slots, tables
from mechanics.rulesets.strands.sheet import Turn, View, skill_field
from mechanics.state import Prompt
from mechanics.wording import signed

OUTSIDER = "outsider"
_WITH_A_HELPER = ("by", ("helper",))
_WAYS = (
    Item("self", "Unaided", "Your own Might, Will or Wealth. Never enough for an Extreme."),
    Item("helper", "With a helper", "Medicae, or another fitting skill, against an easier test."),
)


@dataclass(frozen=True, kw_only=True)
class HealingTest(Total):
    """Grades as the rung of the ladder that the healing takes."""

    difficulty: int
    base_rung: int

    def grade(self, readings: Sequence[int]) -> int:
        shifts = super().grade(readings) - self.difficulty
        return min(max(self.base_rung - shifts, 0), len(tables.LADDER) - 1)

    def target(self) -> str:
        return f"Difficulty {self.difficulty}"

    def outcome(self, grade: int) -> str:
        return tables.LADDER[grade].name.capitalize()


def healing_timer(view: View, key: str) -> Prompt | None:
    timers = view.prompts("finish_healing")
    return next((timer for timer in timers if timer.fixed["disorder"] == key), None)


def _testable(view: View) -> list[Item]:
    may_test_again = view.actor.gm or view.prompt is not None
    return [
        Item(each.key, disorder.name, each.label)
        for each, disorder in slots.held(view).items()
        if may_test_again or not healing_timer(view, each.key)
    ]


def _nothing_to_test(view: View) -> str | None:
    if not slots.held(view):
        return f"{view.character.name} has no consequence to heal."
    return None if _testable(view) else "Everything is healing. Only the GM can test again."


def _unsupervised(view: View) -> bool:
    """The bonuses are the downtime's, and not ones that the GM gave with a request."""
    return view.alone and view.prompt is None


def _helpers(view: View) -> list[Item]:
    others = [each for each in view.party if each.character_id != view.character_id]
    helpers = [
        Item(each.character_id, each.character.name, f"Science {signed(each.sheet.science)}")
        for each in (*(other for other in others if not other.character.away), view)
    ]
    if not _unsupervised(view):
        return [*helpers, Item(OUTSIDER, "Someone else", "Give their skill")]
    if (skill := view.downtime.healer) is not None:
        return [*helpers, Item(OUTSIDER, "This downtime's healer", f"Skill {signed(skill)}")]
    return helpers


class Healing(Record):
    disorder: Annotated[str, Choice("Consequence", _testable)]
    by: Annotated[str, Choice("How", _WAYS)]
    helper: Annotated[str, Choice("Helper", _helpers, shown_with=_WITH_A_HELPER)] = OUTSIDER
    skill: Annotated[
        int,
        skill_field(
            "The helper's skill",
            help="For someone else. A party member's Science comes from their sheet.",
            shown_with=_WITH_A_HELPER,
            alone=lambda view: view.downtime.healer or 0,
        ),
    ] = 0
    facilities: Annotated[
        int, Number("Facilities", -4, 4, alone=lambda view: view.downtime.facilities)
    ] = 0
    cybernetics: Annotated[
        int,
        Number(
            "Cybernetics",
            0,
            4,
            help="Only for Health.",
            shown_with=_WITH_A_HELPER,
            alone=lambda view: view.downtime.cybernetics,
        ),
    ] = 0


def _skill(view: View, healing: Healing, track: str) -> Modifier:
    if healing.by == "self":
        skill = tables.TRACKS[track].skill
        return Modifier(tables.SKILLS[skill], view.sheet.score(skill))
    if healing.helper != OUTSIDER:
        helper = view.of(healing.helper)
        return Modifier(f"{helper.character.name}'s Science", helper.sheet.science)
    if _unsupervised(view) and view.downtime.healer is None:
        raise Refused("The GM has named no healer. Choose someone from the party.", "helper")
    return Modifier("Helper's skill", healing.skill)


def _test(view: View, healing: Healing) -> HealingTest:
    track, severity_key = tables.CONSEQUENCES[healing.disorder]
    severity = view.row(tables.CONSEQUENCE_NUMBERS, severity_key)
    difficulty = severity.against_self if healing.by == "self" else severity.against_helper
    if difficulty is None:
        raise Refused(f"{severity.name} consequences never heal without a helper.", "by")
    modifiers = [_skill(view, healing, track)]
    if healing.facilities:
        modifiers.append(Modifier("Facilities", healing.facilities))
    if healing.cybernetics and (track, healing.by) == ("health", "helper"):
        modifiers.append(Modifier("Cybernetics", healing.cybernetics))
    elif healing.cybernetics and not _unsupervised(view):
        raise Refused("Cybernetics count only when a helper treats Health.", "cybernetics")
    return HealingTest(
        label="Healing",
        pool=(Group(4, FATE),),
        modifiers=tuple(modifiers),
        difficulty=difficulty,
        base_rung=severity.base_rung,
    )


def _usual_time(view: View, healing: Healing) -> str:
    severity = tables.SEVERITIES[tables.CONSEQUENCES[healing.disorder].severity]
    usual = f"Just meeting the difficulty takes {tables.LADDER[severity.base_rung].name}."
    if timer := healing_timer(view, healing.disorder):
        return f"{usual} It heals by {view.state.moment(timer.due)} in any case."
    return usual if view.actor.gm else f"{usual} You get one test for this consequence."


def _likely_ways(view: View) -> list[Shortcut]:
    """Ways to heal each consequence: unaided where that can work, and with the best helper."""

    def skill(helper: Item) -> int:
        if helper.value == OUTSIDER:
            return view.downtime.healer or 0
        return view.of(helper.value).sheet.science

    best = max(_helpers(view), key=skill)
    ways = []
    for held in _testable(view):
        chosen = {"disorder": held.value}
        severity = view.row(tables.CONSEQUENCE_NUMBERS, tables.CONSEQUENCES[held.value].severity)
        if severity.against_self is not None:
            ways.append(Shortcut(held.label, {**chosen, "by": "self"}, "Unaided"))
        helped = {**chosen, "by": "helper", "helper": best.value}
        ways.append(Shortcut(held.label, helped, f"{best.label} helps. {best.help}"))
    return ways


@Action(
    "Start healing",
    "A test sets how long a consequence takes to heal. A player gets one test for each.",
    rolls=True,
    alone=True,
    section="healing",
    unless=_nothing_to_test,
    relevant=lambda view: bool(slots.held(view)),
    shortcuts=_likely_ways,
    outlook=_usual_time,
)
def heal(turn: Turn, healing: Healing) -> None:
    test = _test(turn, healing)
    name = slots.held(turn)[tables.CONSEQUENCES[healing.disorder]].name
    _tell_who_helps(turn, healing, name)

    rung = turn.roll(test)
    turn.conclude(rung, test.outcome(rung))
    time, minutes = tables.LADDER[rung]
    earlier = healing_timer(turn, healing.disorder)
    if not minutes:
        _mend(turn, healing.disorder)
    elif earlier and earlier.due <= turn.now + minutes:
        turn.tell(facts.NO_SOONER, time=time)
    else:
        turn.drop([earlier] if earlier else [])
        turn.owe("finish_healing", after=minutes, note=name, disorder=healing.disorder, rung=rung)
        turn.tell(facts.WILL_HEAL, time=time, rung=rung, moment=moment(turn.now + minutes))


def _tell_who_helps(turn: Turn, healing: Healing, consequence: str) -> None:
    if healing.by == "self":
        turn.tell(facts.SELF_CARE, consequence=consequence)
    elif healing.helper == OUTSIDER:
        turn.tell(facts.TREATED, consequence=consequence)
    elif healing.helper == turn.character_id:
        turn.tell(facts.SELF_TREATED, consequence=consequence)
    else:
        helper = turn.of(healing.helper).character.name
        turn.tell(facts.TREATED_BY, consequence=consequence, helper=helper)


def _mend(turn: Turn, key: str) -> None:
    disorder, timer = turn.disorder(key), healing_timer(turn, key)
    assert disorder
    turn.end_disorder(disorder)
    turn.drop([timer] if timer else [])
    turn.tell(facts.HEALED, consequence=disorder.name)
    if key in tables.CONSEQUENCES and tables.CONSEQUENCES[key].severity == tables.EXTREME:
        turn.owe("change_aspect", note=f"“{disorder.name}” has healed. What has it changed?")


class Finish(Record):
    disorder: str
    rung: int


@Action(
    "A consequence heals",
    "Its time has passed, and its slot is free again.",
    who=Who.CLOCK,
    section="healing",
    moot=lambda view: view.prompt is not None and not view.has(view.prompt.fixed["disorder"]),
)
def finish_healing(turn: Turn, finish: Finish) -> None:
    _mend(turn, finish.disorder)


def _curable(view: View) -> list[Item]:
    oldest = filter(None, map(view.disorder, tables.KINDS))
    return [Item(each.key, each.name, tables.KINDS[each.key].tag) for each in oldest]


class Cure(Record):
    disorder: Annotated[str, Choice("Consequence", _curable)]


@Action(
    "Cure a consequence",
    "It heals now, as if its time had passed.",
    who=Who.GM,
    section="healing",
    relevant=lambda view: bool(view.disorders),
)
def cure(turn: Turn, cure: Cure) -> None:
    _mend(turn, cure.disorder)
