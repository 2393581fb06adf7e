"""Action rolls and fortune rolls, and pushing oneself on them."""

from typing import Annotated

from mechanics.actions import Action, Who
from mechanics.common import skills
from mechanics.fields import PROSE_LIMIT, Choice, Flag, Item, Number, Text
from mechanics.inputs import Record
from mechanics.rulesets.buried_secrets import facts, tables
from mechanics.rulesets.buried_secrets.pools import roll_outcome
from mechanics.rulesets.buried_secrets.sheet import Turn
from mechanics.rulesets.buried_secrets.stress import mark_stress
from mechanics.skills import SkillRules

_PUSH = f"Push yourself, for {tables.PUSH_STRESS} stress each"
_COST = f"{tables.PUSH_STRESS} stress"
_POSITIONS = tuple(Item(key, key.capitalize()) for key in tables.POSITIONS)
_EFFECTS = tuple(Item(key, key.capitalize()) for key in tables.EFFECTS)

PushForADie = Annotated[
    bool, Flag("One more die", f"Push for one more die ({_COST})", group=_PUSH, left_to_player=True)
]


RULES = SkillRules(low=0, high=4, untrained=0, modifier="bonus_dice")


class Terms(Record):
    bonus_dice: Annotated[
        int, Number("Bonus dice", -3, 3, group="Dice", help="Help adds one, and harm can take one.")
    ] = 0
    position: Annotated[str, Choice("Position", _POSITIONS, group="As the GM says")] = "risky"
    effect: Annotated[str, Choice("Effect", _EFFECTS, group="As the GM says")] = "standard"
    push_die: PushForADie = False
    push_effect: Annotated[
        bool,
        Flag("More effect", f"Push for more effect ({_COST})", group=_PUSH, left_to_player=True),
    ] = False
    push_through: Annotated[
        bool,
        Flag(
            "Act despite level 3 harm",
            f"Push through the harm ({_COST})",
            group=_PUSH,
            left_to_player=True,
            when=lambda view: bool(view.sheet.harm_3),
        ),
    ] = False


class _Aim(Record):
    description: Annotated[str, Text("What they are trying to do", PROSE_LIMIT)] = ""


class _Rated(_Aim):
    rating: Annotated[int, Number("Action rating", 0, RULES.high, group="Dice")]


class Attempt(Terms, _Rated):
    pass


class SkilledAttempt(Terms, _Aim, skills.SkillRoll):
    pass


@Action(
    "Action roll",
    "For something dangerous. The best die says how it goes, and the position what it costs.",
    rolls=True,
    section="action-rolls",
)
def action_roll(turn: Turn, attempt: Attempt) -> None:
    turn.tell(facts.ATTEMPTED, position=attempt.position)
    turn.quote(attempt.description)
    _tell_outcome(turn, attempt, _roll_action(turn, "Action roll", attempt.rating, attempt))


@skills.skill_roll_action("An action roll, with a rating from the sheet.")
def skill_roll(turn: Turn, attempt: SkilledAttempt) -> None:
    skill = skills.skill_called(turn, attempt.skill)
    turn.quote(attempt.description)
    outcome = _roll_action(turn, skill.name, skill.value, attempt)
    skills.tell_roll(turn, skill.name)
    _tell_outcome(turn, attempt, outcome)


def _roll_action(turn: Turn, label: str, rating: int, terms: Terms) -> str:
    _push(turn, terms.push_die + terms.push_effect + terms.push_through)
    dice = {"Rating": rating, "Bonus": terms.bonus_dice, "Push": int(terms.push_die)}
    return roll_outcome(turn, label, dice, tables.ACTION_OUTCOMES)


def _tell_outcome(turn: Turn, attempt: Terms, outcome: str) -> None:
    effect = _raised(attempt.effect, attempt.push_effect + (outcome == "critical"))
    costs = tables.POSITIONS[attempt.position]
    if outcome == "critical":
        turn.tell(facts.EXCELLED, effect=effect)
    elif outcome == "full":
        turn.tell(facts.SUCCEEDED, effect=effect)
    elif outcome == "partial":
        turn.tell(facts.SCRAPED_BY, effect=effect, cost=costs.partial)
    else:
        turn.tell(facts.FELL_SHORT, cost=costs.bad)


class Fortune(Record):
    description: Annotated[str, Text("What is left to chance", PROSE_LIMIT)] = ""
    dice: Annotated[
        int,
        Number(
            "Dice",
            0,
            tables.MOST_FORTUNE_DICE,
            help="A rating, or 1 for sheer luck. Each big advantage adds one, and each big "
            "drawback takes one.",
        ),
    ] = 1


class OwnFortune(Fortune):
    push_die: PushForADie = False


@Action(
    "Fortune roll",
    "For how well something goes when nothing stands in the way.",
    rolls=True,
    section="fortune-rolls",
)
def fortune_roll(turn: Turn, fortune: OwnFortune) -> None:
    turn.tell(facts.TRIED_LUCK)
    _push(turn, fortune.push_die)
    _roll_fortune(turn, fortune, pushed=fortune.push_die)


class WorldsFortune(Fortune):
    secret: Annotated[bool, Flag("For the GM alone", help="Otherwise everyone reads it.")] = False


@Action(
    "Fortune roll",
    "For whatever no agent has a hand in: a rival's plan, the weather, a witness's memory.",
    who=Who.GM,
    for_table=True,
    rolls=True,
    section="fortune-rolls",
    sets_readers=True,
)
def gm_fortune_roll(turn: Turn, fortune: WorldsFortune) -> None:
    turn.keep_secret(fortune.secret)
    _roll_fortune(turn, fortune)


def _roll_fortune(turn: Turn, fortune: Fortune, *, pushed: bool = False) -> None:
    turn.quote(fortune.description)
    dice = {"Fortune": fortune.dice, "Push": int(pushed)}
    outcome = roll_outcome(turn, "Fortune roll", dice, tables.FORTUNE_OUTCOMES)
    turn.tell(facts.FORTUNE, outcome=tables.FORTUNE_OUTCOMES[outcome].lower())


def _push(turn: Turn, times: int) -> None:
    if times:
        turn.tell(facts.PUSHED)
        mark_stress(turn, times * tables.PUSH_STRESS)


def _raised(effect: str, levels: int) -> str:
    return tables.EFFECTS[min(tables.EFFECTS.index(effect) + levels, len(tables.EFFECTS) - 1)]
