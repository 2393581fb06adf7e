"""The mistakes that lie between a game file's fields, each named at the field to mend."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from mechanics import common
from mechanics.common.disorders import MOST_DISORDERS
from mechanics.custom.bounds import bounds
from mechanics.custom.checks import asked_of, gradings_of
from mechanics.custom.effects import CHANGE_SCORE, NAME, WEAR_OFF
from mechanics.custom.effort import formulas_in
from mechanics.custom.formulas import DIE, WORDS, Name, parse_number, unknowns
from mechanics.custom.reach import Reach
from mechanics.custom.schema import CUSTOM, SKILL, Action, Effect, GameFile, Input, Score, Table
from mechanics.custom.scopes import Scope, choose_among
from mechanics.errors import Refused
from mechanics.skills import SKILL_ROLL
from mechanics.state import Sheet
from mechanics.wording import listed

MOST_EFFECTS = 100
"""That one action can have, with its tables and thresholds."""
MOST_EFFECTS_IN_ALL = 1000
MOST_FORMULA_CHARACTERS = 30_000
"""The most text in all of a game's formulas. Reading them is the slow part of checking it."""
MOST_BOXES = 40

_READINGS = {"refused", "result", "owed", "activities", "bonds", "disorders", "state"}
_TAKEN_NAMES = {*WORDS, *_READINGS, *dir(Sheet), "total", "version", "name"}
_TAKEN_ACTIONS = {
    *common.KEYS,
    CHANGE_SCORE,
    WEAR_OFF,
    "create",
    "request",
    "lapse",
    "cycle",
    "undo",
    "strike",
}
_NO_RANGE = "The highest must be over the lowest."
_WITH_AMOUNTS = ("add", "subtract", "set", "strengthen_bond", "weaken_bond")

Path = tuple[str | int, ...]


class Problem(NamedTuple):
    path: Path
    """Such as `("actions", 0, "roll")`."""
    message: str

    def __str__(self) -> str:
        place = ", ".join(str(part + 1 if isinstance(part, int) else part) for part in self.path)
        return f"{place}: {self.message}" if place else self.message


class BadGameFile(Refused):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(str(problems[0]))
        self.problems = problems


def problems_in(game: GameFile) -> list[Problem]:
    return _Checker(game).check()


class _Checker:
    def __init__(self, game: GameFile) -> None:
        self.game = game
        self.found: list[Problem] = []
        ranges = {score.key: (score.low, score.high) for score in game.scores}
        self.scope = Scope(game, {**ranges, "disorders": (0, MOST_DISORDERS)})

    def check(self) -> list[Problem]:
        game = self.game
        rules: Sequence[Action | Table] = (*game.actions, *game.tables)
        if sum(len(rule.all_effects) for rule in rules) > MOST_EFFECTS_IN_ALL:
            return [Problem((), f"A game can have {MOST_EFFECTS_IN_ALL:,} effects at most.")]
        if sum(map(len, formulas_in(game))) > MOST_FORMULA_CHARACTERS:
            most = f"{MOST_FORMULA_CHARACTERS:,} characters"
            return [Problem((), f"All of a game's formulas together can be {most} at most.")]
        self.unless(game.scores, ("scores",), "A game needs at least one score.")
        self.names(("scores",), game.scores)
        self.keys(("actions",), game.actions, _TAKEN_ACTIONS)
        self.keys(("tables",), game.tables, set())
        self.keys(("disorders",), game.disorders, {*WORDS, CUSTOM, "name"})
        self.distinct(("scores",), game.scores, "label")
        for index, score in enumerate(game.scores):
            self.score(("scores", index), score)
        for index, action in enumerate(game.actions):
            self.action(("actions", index), action)
        for index, threshold in enumerate(game.thresholds):
            path = ("thresholds", index)
            self.refers((*path, "score"), threshold.score, "score", self.stored_scores)
            with self.at(*path, "value"):
                self.scope.number(threshold.value)
            self.text(path, threshold.text)
            self.effects((*path, "effects"), threshold.effects, self.scope)
        for index, table in enumerate(game.tables):
            self.table(("tables", index), table)
        for index, disorder in enumerate(game.disorders):
            with self.at("disorders", index, "lasts"):
                self.scope.dice(disorder.lasts or "0")
        self.skills()
        if not self.found:
            self.reach(Reach(game))
        return self.found

    def unless(self, holds: object, path: Path, message: str) -> bool:
        if not holds:
            self.found.append(Problem(path, message))
        return bool(holds)

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.found.append(Problem(path, refusal.reason))

    @property
    def stored_scores(self) -> list[str]:
        return [score.key for score in self.game.scores if not score.formula]

    def refers(self, path: Path, key: str, kind: str, keys: Sequence[str]) -> bool:
        problem = f"There is no {kind} called “{key}” to use here." if key else f"Which {kind}?"
        return self.unless(key in keys, path, f"{problem} {choose_among(keys)}")

    def distinct(self, path: Path, parts: Sequence[Any], field: str) -> None:
        values = [getattr(part, field) for part in parts]
        for index, value in enumerate(values):
            self.unless(
                value not in values[:index], (*path, index, field), f"“{value}” is used twice."
            )

    def keys(self, path: Path, parts: Sequence[Any], taken: set[str]) -> None:
        self.distinct(path, parts, "key")
        for index, part in enumerate(parts):
            message = f"“{part.key}” already means something else. Choose another."
            self.unless(part.key not in taken, (*path, index, "key"), message)

    def names(self, path: Path, parts: Sequence[Any], *also_taken: str) -> None:
        """Keys that formulas use, and that become attributes of a record."""
        odd = {p.key for p in parts if DIE.fullmatch(p.key) or p.key.startswith("model_")}
        self.keys(path, parts, {*_TAKEN_NAMES, *odd, *also_taken})

    def text(self, path: Path, text: str) -> None:
        self.unless(text.count(NAME) < 2, (*path, "text"), f"Use {NAME} only once here.")

    def span(self, path: Path, low: int, high: int, field: str, value: int | None) -> None:
        if self.unless(low < high, (*path, "high"), _NO_RANGE):
            fits = value is None or low <= value <= high
            self.unless(fits, (*path, field), f"This must be from {low} to {high}.")

    def score(self, path: Path, score: Score) -> None:
        self.span(path, score.low, score.high, "start", score.start)
        if score.drawn in ("boxes", "clock"):
            drawn = (
                f"Only a score within 0 to {MOST_BOXES} can be drawn so. Use a meter or a number."
            )
            if self.unless(score.low >= 0 and score.high <= MOST_BOXES, (*path, "drawn"), drawn):
                fits = score.boxes is None or score.high <= score.boxes <= MOST_BOXES
                self.unless(fits, (*path, "boxes"), f"Draw from {score.high} to {MOST_BOXES}.")
        if score.formula:
            usable = {key: self.scope.ranges[key] for key in (*self.stored_scores, "disorders")}
            with self.at(*path, "formula"):
                replace(self.scope, ranges=usable).number(score.formula)
        for field in ("at_least", "at_most"):
            others = [each.key for each in self.game.scores if each is not score]
            if (key := getattr(score, field)) and self.refers((*path, field), key, "score", others):
                with self.at(*path, field):
                    self.limit(score, self.game.score(key))

    def limit(self, score: Score, limit: Score) -> None:
        if score.formula:
            raise Refused("A score that is worked out takes its limits from min and max.")
        free = {Name(s.key) for s in self.game.scores if not (s.at_least or s.at_most or s.formula)}
        if not free.issuperset(unknowns(parse_number(limit.formula or limit.key))):
            raise Refused(
                f"{limit.label} cannot be a limit, since it has limits or counts disorders."
            )

    def skills(self) -> None:
        game = self.game
        if self.unless(game.skill_low < game.skill_high, ("skill_high",), _NO_RANGE):
            fits = game.skill_base is None or game.skill_low <= game.skill_base <= game.skill_high
            problem = f"This must be from {game.skill_low} to {game.skill_high}."
            self.unless(fits, ("skill_base",), problem)
        self.distinct(("counters",), game.counters, "label")
        on_the_sheet = {key: self.scope.ranges[key] for key in self.stored_scores}
        for index, counter in enumerate(game.counters):
            with self.at("counters", index, "start"):
                replace(self.scope, ranges=on_the_sheet).dice(counter.start or "0")

    def skill_roll(self, path: Path, action: Action) -> None:
        """Pages roll a skill with one tap, so the action can need nothing but the skill."""
        others = (each.played_as for each in self.game.actions if each is not action)
        problem = "A game has one skill roll, and another action is that already."
        self.unless(SKILL_ROLL not in others, (*path, "label"), problem)
        self.unless(action.who == "player", (*path, "who"), "The player starts a skill roll.")
        problem = "A skill can be rolled at any time."
        self.unless(action.available == "always", (*path, "available"), problem)
        self.unless(action.roll, (*path, "roll"), "Say what is rolled, such as d20 + skill.")
        for index, asked in enumerate(action.inputs):
            here = (*path, "inputs", index)
            if asked.kind == SKILL:
                self.unless(asked.key == SKILL, (*here, "key"), f"Call this one “{SKILL}”.")
            else:
                problem = (
                    "A skill roll asks only yes or no, advantage, or a number with a usual one."
                )
                self.unless(not asked.needs_an_answer, (*here, "kind"), problem)

    def action(self, path: Path, action: Action) -> None:
        if action.rolls_a_skill:
            self.skill_roll(path, action)
        before = len(self.found)
        others = (*self.scope.ranges, *(each.key for each in self.game.disorders), CUSTOM)
        self.names((*path, "inputs"), action.inputs, *others)
        self.text(path, action.text)
        scope = replace(self.scope, action=action)
        for index, asked in enumerate(action.inputs):
            scope = self.input((*path, "inputs", index), asked, scope)
        if action.refused_if:
            with self.at(*path, "refused_if"):
                scope.condition(action.refused_if)
        self.effects((*path, "before"), action.before, scope)
        after = scope
        if action.roll:
            sound = len(self.found)
            with self.at(*path, "roll"):
                roll = scope.named(parse_number(action.roll))
                low, high = bounds(roll, scope.ranges)
                if action.empty_pool == "lower_of_two":
                    low, high = -(10**6), 10**6
                after = replace(scope.knowing(total=(low, high)), roll=roll)
            if len(self.found) > sound:
                return
        self.outcomes((*path, "outcomes"), action, after)
        self.effects((*path, "effects"), action.effects, after)
        if after.roll is not None and len(self.found) == before:
            twice = any(each.kind == "advantage" for each in action.inputs)
            two = action.empty_pool == "lower_of_two"
            with self.at(*path, "roll"):
                read = asked_of(action, gradings_of(action))
                scope.countable(after.roll, read, twice=twice, lower_of_two=two)

    def input(self, path: Path, asked: Input, scope: Scope) -> Scope:
        """Gives the scope with the answer in it, if that is a number."""
        assert scope.action
        if asked.kind in ("advantage", "new_disorder"):
            first = next(each for each in scope.action.inputs if each.kind == asked.kind)
            self.unless(first is asked, (*path, "kind"), "An action can ask for this only once.")
        if asked.kind == "number":
            self.span(path, asked.low, asked.high, "default", asked.default)
        if asked.kind != "choice":
            ends = [asked.low, asked.high, *([0] if asked.optional else [])]
            known = {
                "number": (min(ends), max(ends)),
                "flag": (0, 1),
                "advantage": (-1, 1),
                SKILL: (self.game.skill_low, self.game.skill_high),
                "bond": (0, 99),
            }
            return scope.knowing(**{asked.key: known[asked.kind]}) if asked.kind in known else scope
        self.unless(asked.options, (*path, "options"), "Give it something to choose from.")
        self.keys((*path, "options"), asked.options, set(WORDS))
        ends = []
        for index, option in enumerate(asked.options):
            with self.at(*path, "options", index, "value"):
                ends += bounds(self.scope.number(option.value or "0"), self.scope.ranges)
        if ends and all(option.value for option in asked.options):
            return scope.knowing(**{asked.key: (min(ends), max(ends))})
        return scope

    def outcomes(self, path: Path, action: Action, scope: Scope) -> None:
        self.distinct(path, action.outcomes, "label")
        for index, outcome in enumerate(action.outcomes):
            with self.at(*path, index, "when"):
                if index == len(action.outcomes) - 1:
                    if outcome.when:
                        raise Refused("Leave the last one empty: it happens when no other does.")
                elif not outcome.when:
                    raise Refused("Say when this happens, such as total >= 7.")
                else:
                    scope.condition(outcome.when)
            has_total = outcome.result != "total" or action.roll
            self.unless(has_total, (*path, index, "result"), "There is no roll to give a total.")
            self.text((*path, index), outcome.text)
            self.effects((*path, index, "effects"), outcome.effects, scope)

    def effects(self, path: Path, effects: Sequence[Effect], scope: Scope) -> None:
        for index, effect in enumerate(effects):
            here = (*path, index)
            if target := self.targets(effect, scope.action):
                self.refers((*here, "target"), effect.target, *target)
            with self.at(*here, "amount"):
                if effect.amount:
                    scope.dice(effect.amount)
                elif effect.do in _WITH_AMOUNTS:
                    raise Refused("Say how much, such as 1 or 1d6.")
            if effect.when:
                with self.at(*here, "when"):
                    scope.condition(effect.when)
            self.text(here, effect.text)
            self.unless(effect.text or effect.do != "say", (*here, "text"), "What does it say?")
            if effect.do.endswith("_bond"):
                problem = "Bonds have no strength in this game. Give a new bond one first."
                self.unless(self.game.bond_strength, (*here, "do"), problem)

    def targets(self, effect: Effect, action: Action | None) -> tuple[str, list[str]] | None:
        """The kind of thing that it acts on, and the keys of those."""

        def inputs(kind: str) -> list[str]:
            return [each.key for each in action.inputs if each.kind == kind] if action else []

        game = self.game
        match effect.do:
            case "add" | "subtract" | "set":
                return "score", self.stored_scores
            case "table":
                return "table", [table.key for table in game.tables]
            case "disorder" | "cure":
                chosen = inputs("held_disorder" if effect.do == "cure" else "new_disorder")
                return "disorder", [*chosen, *(each.key for each in game.disorders)]
            case "owe":
                able = (each for each in game.actions if each.available != "activity")
                return "action", [each.key for each in able if not each.rolls_a_skill]
            case "strengthen_bond" | "weaken_bond":
                return "question about a bond", inputs("bond")
        return None

    def table(self, path: Path, table: Table) -> None:
        self.effects((*path, "effects"), table.effects, self.scope)
        before = len(self.found)
        self.unless(table.rows, (*path, "rows"), "A table needs at least one entry.")
        for index, row in enumerate(table.rows):
            here = (*path, "rows", index)
            self.unless(row.low <= row.last, (*here, "high"), f"This cannot be under {row.low}.")
        if len(self.found) == before:
            self.coverage(path, table)
        for index, row in enumerate(table.rows):
            self.text((*path, "rows", index), row.label + row.text)
            self.effects((*path, "rows", index, "effects"), row.effects, self.scope)

    def coverage(self, path: Path, table: Table) -> None:
        rows = sorted(enumerate(table.rows), key=lambda each: each[1].low)
        for (_, last), (index, row) in pairwise(rows):
            here = (*path, "rows", index, "low")
            if self.unless(
                row.low > last.last, here, f"This overlaps the entry for {last.numbers}."
            ):
                self.unless(row.low == last.last + 1, here, _gap(last.last + 1, row.low - 1))
        with self.at(*path, "dice"):
            dice = self.scope.dice(table.rolled)
            # With a score in them, the dice may run off the ends on purpose.
            if not any(isinstance(each, Name) for each in unknowns(dice)):
                low, high = bounds(dice, self.scope.ranges)
                first, final = rows[0][1].low, max(row.last for row in table.rows)
                self.unless(low >= first, (*path, "rows", rows[0][0], "low"), _gap(low, first - 1))
                self.unless(
                    high <= final, (*path, "rows", rows[-1][0], "high"), _gap(final + 1, high)
                )

    def reach(self, reach: Reach) -> None:
        if circle := reach.circle():
            names = listed(f"“{reach.rules[each].label}”" for each in circle)
            whom = "each other" if circle[1:] else "itself"
            self.found += [
                Problem((*each, "effects"), f"{names} could set {whom} off for ever.")
                for each in circle
            ]
            return
        thresholds = sum(reach.work(each) for each in reach.rules if each[0] == "thresholds")
        for index in range(len(self.game.actions)):
            fits = reach.work(("actions", index)) + thresholds <= MOST_EFFECTS
            message = f"With tables and thresholds, this could have over {MOST_EFFECTS} effects."
            self.unless(fits, ("actions", index, "effects"), message)


def _gap(first: int, last: int) -> str:
    return f"There is a gap: no entry has {first if first == last else f'{first} to {last}'}."
