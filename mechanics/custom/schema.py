"""The shape of a game file. `checking` finds the mistakes that lie between its fields.

Every record is small and flat, and nearly every field has a default, so that a form can hold one.
A field's title and description are its label and help there.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from mechanics.custom.formulas import MOST_CHARACTERS
from mechanics.fields import NAME_LIMIT
from mechanics.look import Accent, Headings, Texture
from mechanics.skills import SKILL_ROLL

VERSION = 2
"""It brought skills and counters. A game that uses nothing of it is written as version 1."""
MOST_POINTS = 999
MOST_ROWS = 100
CUSTOM = "custom"
"""The key of the disorder that every game leaves for its players to name."""
SKILL = "skill"
"""The key and the kind of the input that makes an action the game's skill roll."""
KEY_PATTERN = r"^[a-z][a-z0-9_]{0,29}$"


def _printable(text: str) -> str:
    text = text.replace("\t", " ")
    if any(character < " " and character != "\n" for character in text):
        raise ValueError("This has a character that cannot be shown.")
    return text


T = TypeVar("T")
Many = Annotated[tuple[T, ...], Field(strict=False)]
Key = Annotated[str, Field(pattern=KEY_PATTERN, title="Short name, for formulas")]
Reference = Annotated[str, Field(max_length=30)]
Label = Annotated[str, Field(min_length=1, max_length=NAME_LIMIT), AfterValidator(_printable)]
Phrase = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(_printable)]
Prose = Annotated[str, Field(max_length=500), AfterValidator(_printable)]
Formula = Annotated[str, Field(max_length=MOST_CHARACTERS)]
Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]


def _asked(title: str, default: Any = ..., help: str | None = None, most: int | None = None) -> Any:
    return Field(default, title=title, description=help, max_length=most)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, str_strip_whitespace=True)


class Score(Part):
    key: Key
    label: Label = _asked("Name")
    help: Prose = _asked("What it stands for", "")
    low: Points = _asked("Lowest", 0)
    high: Points = _asked("Highest", 10)
    start: Points | None = _asked("Starts at", None, "Empty starts it at its best.")
    worse: Literal["high", "low", "neither"] = _asked(
        "Which end is bad", "high", "Stress is bad when high, sanity when low. A skill is neither."
    )
    drawn: Literal["meter", "boxes", "clock", "number"] = _asked("Drawn as", "meter")
    boxes: Points | None = _asked("Boxes or segments", None, "Empty draws one for each point.")
    at_least: Reference = _asked("Never under this score", "")
    at_most: Reference = _asked("Never over this score", "")
    formula: Formula = _asked(
        "Worked out as", "", "For a score that nobody sets, such as grit * 2."
    )
    open: bool = _asked("Players see it even while scores are hidden", False)


Verb = Literal[
    "add",
    "subtract",
    "set",
    "table",
    "disorder",
    "cure",
    "owe",
    "say",
    "break",
    "strengthen_bond",
    "weaken_bond",
    "retire",
    "die",
]


class Effect(Part):
    do: Verb = _asked("What happens", "add")
    target: Reference = _asked("To what", "")
    amount: Formula = _asked("How much", "", "A number, dice or a formula, such as 1d4 + 1.")
    when: Formula = _asked("Only if", "", "Empty is always. Otherwise, such as stress > 5.")
    text: Prose = _asked("What the history says", "")


def _effects(title: str) -> Any:
    return _asked(title, (), most=10)


class Option(Part):
    key: Key
    label: Label = _asked("Name")
    value: Formula = _asked("Counts as", "", "A number or a score, if a formula uses the choice.")


class Input(Part):
    key: Key
    label: Label = _asked("Question")
    kind: Literal[
        "number", "choice", "flag", "advantage", "skill", "new_disorder", "held_disorder", "bond"
    ] = _asked("Answered with", "number")
    help: Prose = _asked("Help", "")
    low: Points = _asked("Lowest", 1)
    high: Points = _asked("Highest", 20)
    default: Points | None = _asked("Usually", None)
    optional: bool = _asked("It can be left empty", False, "It then counts as 0.")
    options: Many[Option] = _asked("Choices", (), most=40)
    keeps: Literal["outcome", "higher", "lower", "outcome_then_lower"] = _asked(
        "Advantage keeps", "outcome", "Outcomes count as listed from best to worst."
    )

    @property
    def answers(self) -> Sequence[str]:
        """What can follow its key and `is` in a condition."""
        if self.kind == "number":
            return ("empty",) if self.optional else ()
        choices = [option.key for option in self.options]
        return {"flag": ("yes", "no"), "choice": choices}.get(self.kind, ())

    @property
    def needs_an_answer(self) -> bool:
        has_a_default = self.kind == "number" and (self.default is not None or self.optional)
        return not has_a_default and self.kind not in ("advantage", "flag")


Degree = Literal["critical", "full", "partial", "bad"]
Result = Literal["", "critical_success", "success", "failure", "critical_failure", "total", Degree]


class Outcome(Part):
    label: Label = _asked("Name")
    when: Formula = _asked("When", "", "Such as total >= 7. Leave the last one empty.")
    result: Result = _asked("Counts as", "", "Odds add up the successes. Empty is neither.")
    text: Prose = _asked("What the history says", "")
    effects: Many[Effect] = _effects("What it does")


class Action(Part):
    key: Key
    label: Label = _asked("Name")
    summary: Prose = _asked("What it is for", "")
    text: Prose = _asked("What the history says", "", "{name} stands for the character.")
    who: Literal["gm", "player"] = _asked("Who starts it", "gm")
    available: Literal["always", "owed", "activity"] = _asked("When", "always")
    inputs: Many[Input] = _asked("What is asked", (), most=8)
    refused_if: Formula = _asked("Cannot be done if", "", "Such as dice + stress = 0.")
    refusal: Prose = _asked("Why it cannot be done then", "")
    before: Many[Effect] = _effects("Before the roll")
    roll: Formula = _asked("Roll", "", "Such as 2d6 + nerve. Empty rolls nothing.")
    empty_pool: Literal["nothing", "lower_of_two"] = _asked("A pool of no dice rolls", "nothing")
    outcomes: Many[Outcome] = _asked("Outcomes", (), "The first that fits happens.", most=10)
    effects: Many[Effect] = _effects("Whatever the outcome")

    @property
    def rolls_a_skill(self) -> bool:
        return any(each.kind == SKILL for each in self.inputs)

    @property
    def played_as(self) -> str:
        """Its key in play. Every game's skill roll has the same one."""
        return SKILL_ROLL if self.rolls_a_skill else self.key

    @property
    def needs_version_2(self) -> bool:
        asks = (
            each.kind in ("flag", SKILL) or each.optional or each.keeps == "outcome_then_lower"
            for each in self.inputs
        )
        degrees = (outcome.result in get_args(Degree) for outcome in self.outcomes)
        return any((self.refused_if, self.refusal, *asks, *degrees))

    def input(self, key: str) -> Input | None:
        return next((each for each in self.inputs if each.key == key), None)

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        graded = (effect for outcome in self.outcomes for effect in outcome.effects)
        return (*self.before, *graded, *self.effects)


class Threshold(Part):
    label: Label = _asked("Name")
    score: Reference = _asked("Score")
    direction: Literal["rises", "falls"] = _asked("When it", "rises")
    value: Formula = _asked("To", help="A number or a formula. Going past it counts too.")
    breaks: bool = _asked("This is a break", True, "Odds and forecasts give its chance.")
    text: Prose = _asked("What the history says", "")
    effects: Many[Effect] = _effects("What it does")


class Row(Part):
    low: Points = _asked("From")
    high: Points | None = _asked("To", None, "Empty is the same number.")
    label: Phrase = _asked("Name", "")
    text: Prose = _asked("Entry", "")
    effects: Many[Effect] = _effects("What it does")

    @property
    def last(self) -> int:
        return self.low if self.high is None else self.high

    @property
    def numbers(self) -> str:
        return str(self.low) if self.low == self.last else f"{self.low} to {self.last}"


class Table(Part):
    key: Key
    label: Label = _asked("Name")
    dice: Formula = _asked("Dice", "", "Empty gives each number in the table the same chance.")
    rows: Many[Row] = _asked("Entries", (), most=MOST_ROWS)
    effects: Many[Effect] = _effects("Whatever the entry")

    @property
    def rolled(self) -> str:
        """Its dice, or else one die with a face for each of its numbers."""
        low, high = min(row.low for row in self.rows), max(row.last for row in self.rows)
        if self.dice or low == high:
            return self.dice or str(low)
        return f"d{high - low + 1}{low - 1:+}".removesuffix("+0")

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        return (*(effect for row in self.rows for effect in row.effects), *self.effects)


class Disorder(Part):
    key: Key
    label: Label = _asked("Name")
    text: Prose = _asked("What it does", "")
    repeats: bool = _asked("A character can have it more than once", False)
    lasts: Formula = _asked("Lasts", "", "A number or dice. Empty lasts until it is cured.")
    unit: Literal["minutes", "hours", "days", "weeks"] = _asked("Counted in", "hours")


class Counter(Part):
    label: Label = _asked("Name")
    start: Formula = _asked("Starts full, at", "", "Such as d10 + 10. Empty asks for a number.")


_SINCE_VERSION_2 = {"skill_low", "skill_high", "skill_base", "skills_written", "counters"}


class GameFile(Part):
    format: Literal["frayed-game"] = "frayed-game"
    version: Annotated[Literal[1, 2], AfterValidator(lambda _: 2)] = 2
    """One that is read becomes the present version, so that equal games compare equal."""
    key: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,29}$")] = "own-game"
    name: Label = _asked("Name of the game")
    blurb: Prose = _asked("In a sentence", "")
    credits: Annotated[str, Field(max_length=1000), AfterValidator(_printable)] = _asked(
        "Credits", ""
    )
    breaking: Label = _asked("What a break is called", "a break", "It follows “the chance of”.")
    disorder_word: Label = _asked("What a disorder is called", "disorder")
    hidden_scores: bool = _asked("Hide scores from the players", False)
    bond_strength: Annotated[int, Field(ge=1, le=99)] | None = _asked(
        "Strength of a new bond", None, "Empty gives bonds no strength."
    )
    accent: Accent = _asked("Colour of its pages", "amber")
    headings: Headings = _asked("Type of its headings", "book")
    texture: Texture = _asked("Texture behind its pages", "none")
    skill_low: Points = _asked("Lowest skill", -99)
    skill_high: Points = _asked("Highest skill", 99)
    skill_base: Points | None = _asked(
        "A skill that is not on the sheet", None, "Empty means that it cannot be rolled."
    )
    skills_written: Literal["plain", "percent", "signed"] = _asked("Skills are written", "plain")
    counters: Many[Counter] = _asked("Counters for a new sheet", (), most=10)
    scores: Many[Score] = _asked("Scores", (), most=20)
    actions: Many[Action] = _asked("Actions", (), most=30)
    thresholds: Many[Threshold] = _asked("Thresholds", (), most=20)
    tables: Many[Table] = _asked("Tables", (), most=20)
    disorders: Many[Disorder] = _asked("Disorders", (), most=100)
    notes: Many[Prose] = _asked("Notes for the rules page", (), most=20)

    @property
    def skill_roll(self) -> Action | None:
        return next((action for action in self.actions if action.rolls_a_skill), None)

    @property
    def oldest_version(self) -> int:
        """That can hold it."""
        settings = self.model_dump(include=_SINCE_VERSION_2, exclude_defaults=True)
        return VERSION if settings or any(each.needs_version_2 for each in self.actions) else 1

    def score(self, key: str) -> Score:
        return next(score for score in self.scores if score.key == key)

    def hides(self, score: Score) -> bool:
        """A skill or the like, which its player fills in, is never hidden."""
        is_skill = score.worse == "neither" and not score.formula
        return self.hidden_scores and not (score.open or is_skill)

    def action(self, key: str) -> Action:
        return next(action for action in self.actions if action.key == key)

    def table(self, key: str) -> Table:
        return next(table for table in self.tables if table.key == key)

    def disorder(self, key: str) -> Disorder:
        return next(disorder for disorder in self.disorders if disorder.key == key)
