"""Playing an action of a game file. It refuses only at the start, so no roll is ever taken back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from mechanics import gametime
from mechanics.common import facts as common
from mechanics.common import skills
from mechanics.common.disorders import MOST_DISORDERS
from mechanics.custom import facts, scores
from mechanics.custom.checks import (
    ADVANTAGE,
    check_of,
    is_open_to_players,
    reads_a_secret,
    rolled_with,
)
from mechanics.custom.dice import TOTAL, Amount, OnTable, row_at
from mechanics.custom.effort import EFFORT_OF_MAKING_A_ROLL, effort_of_a_check, effort_of_an_effect
from mechanics.custom.formulas import (
    Chosen,
    Name,
    Unknown,
    dice_in,
    evaluate,
    parse_condition,
    parse_number,
    unknowns,
)
from mechanics.custom.schema import CUSTOM, SKILL, Action, Effect, GameFile, Outcome, Row, Threshold
from mechanics.custom.words import sentence
from mechanics.errors import Refused
from mechanics.rolls import Grade, Roll
from mechanics.state import Bond, Disorder
from mechanics.turn import AnyTurn

WEAR_OFF = "wear_off"
CHANGE_SCORE = "change_score"
MOST_PROMPTS = 100
NAME = "{name}"
MINUTES = {"minutes": 1, "hours": gametime.HOUR, "days": gametime.DAY, "weeks": gametime.WEEK}


class Performance:
    """One action, for one character."""

    def __init__(
        self, game: GameFile, action: Action, turn: AnyTurn, given: Mapping[str, Any]
    ) -> None:
        self.game, self.action, self.turn, self.given = game, action, turn, given
        self.thrown: dict[Unknown, int] = {}
        self.crossed: list[Threshold] = []
        self.effort = effort_of_an_effect(game, action)
        self._values: dict[Unknown, int] = {}
        self._values_in = turn.state

    def perform(self) -> None:
        if self._is_refused():
            raise Refused(sentence(self.action.refusal) or "That cannot be done as things stand.")
        self._begin()
        self.apply(self.action.before)
        if (self.action.roll or self.action.outcomes) and not self.turn.character.left:
            self._check()
        self.apply(self.action.effects)
        if not self.turn.entry.facts:
            self.turn.tell(facts.NOTHING)
        self._head_the_scene()

    def _is_refused(self) -> bool:
        """A refusal costs nothing, so one that read a hidden score would give it away."""
        if not self.action.refused_if:
            return False
        condition = parse_condition(self.action.refused_if)
        if self.turn.veiled and reads_a_secret(self.game, self.action, condition):
            return False
        return bool(evaluate(condition, self.value_of))

    def _head_the_scene(self) -> None:
        """What a party may face together is said once, if each line still says whom it is about."""
        told = self.turn.entry.facts
        together = self.action.who == "gm" and self.action.available == "always"
        named = told[1:] and told[1].telling not in facts.NAMELESS
        if together and named and told[0].telling is facts.ROLLED:
            told[0] = told[0]._replace(telling=facts.FACED)

    def _begin(self) -> None:
        action = self.action
        if action.roll:
            choices = [
                option.label
                for each in action.inputs
                for option in each.options
                if each.kind == "choice" and option.key == self.given[each.key]
            ]
            what = f"{action.label} ({', '.join(choices)})" if choices else action.label
            if action.rolls_a_skill:
                what = self.given[SKILL]
            if not (action.text or self._is_an_open_skill_roll):
                self.turn.tell(facts.ROLLED, what=what, action=action.label)
        self._say(action.text)

    @cached_property
    def _is_an_open_skill_roll(self) -> bool:
        return self.action.rolls_a_skill and is_open_to_players(self.game, self.action)

    def _mind(self) -> list[str]:
        """The wearing scores that are in the roll, and the disorders held."""
        in_the_roll = set(unknowns(parse_number(self.action.roll)))
        wearing = (each for each in self.game.scores if each.worse != "neither")
        values = {
            s.label: self.value_of(Name(s.key)) for s in wearing if Name(s.key) in in_the_roll
        }
        return [*(f"{name} {n}" for name, n in values.items() if n), *skills.living_with(self.turn)]

    def _check(self) -> None:
        self.turn.log.exert(self.effort + effort_of_a_check(self.action))
        check = check_of(self.game, self.action, self.value_of)
        if self.action.rolls_a_skill:
            check = replace(check, label=self.given[SKILL])
        grade = self._roll(check)
        self.thrown = dict(zip(check.gradings[grade.outcome].needs, grade.values, strict=True))
        outcome = self.action.outcomes[grade.outcome] if self.action.outcomes else None
        self._conclude(outcome)
        if self._is_an_open_skill_roll:
            skills.tell_roll(self.turn, self.given[SKILL], self._mind())
        elif outcome is None:
            self.turn.tell(facts.CAME_OUT, outcome=self.thrown[TOTAL])
        elif not outcome.text:
            plain = {"success": facts.SUCCEEDED, "failure": facts.FAILED}.get(outcome.label.lower())
            self.turn.tell(plain or facts.CAME_OUT, outcome=outcome.label)
        if outcome:
            self._say(outcome.text, is_open=self._is_an_open_skill_roll)
            self.apply(outcome.effects)

    def _conclude(self, outcome: Outcome | None) -> None:
        if outcome is None or (outcome.result, outcome.label) == ("total", "Total"):
            self.turn.conclude(self.thrown[TOTAL], str(self.thrown[TOTAL]))
        elif outcome.result == "total":
            self.turn.conclude(self.thrown[TOTAL], f"{outcome.label} ({self.thrown[TOTAL]})")
        else:
            self.turn.conclude(outcome.result or outcome.label, outcome.label)

    # Formulas

    def value_of(self, unknown: Unknown) -> int:
        """Each is worked out once, since a formula can name others dozens of times."""
        if unknown in self.thrown:
            return self.thrown[unknown]
        if self._values_in is not self.turn.state:
            self._values, self._values_in = {}, self.turn.state
        if unknown not in self._values:
            self._values[unknown] = self._work_out(unknown)
        return self._values[unknown]

    def _work_out(self, unknown: Unknown) -> int:
        if isinstance(unknown, Chosen):
            return self._answer_in_a_word(unknown.key) == unknown.option
        asked = self.action.input(unknown.key) if isinstance(unknown, Name) else None
        if asked is None:
            return scores.value_of(self.game, self.turn, unknown)
        answer = self.given[asked.key]
        if asked.kind == "choice":
            value = next(option.value for option in asked.options if option.key == answer)
            return evaluate(parse_number(value), self.value_of)
        if asked.kind == "bond":
            return self._bond(asked.key).strength or 0
        if asked.kind == SKILL:
            return skills.skill_called(self.turn, answer).value
        return ADVANTAGE[answer] if asked.kind == "advantage" else int(answer or 0)

    def _answer_in_a_word(self, key: str) -> str:
        answer = self.given[key]
        if isinstance(answer, bool):
            return "yes" if answer else "no"
        return "empty" if answer is None else str(answer)

    def amount(self, text: str, label: str) -> int:
        formula = parse_number(text)
        if not dice_in(formula):
            return evaluate(formula, self.value_of)
        parts = rolled_with(self.game, self.action, formula, self.value_of, telltale=True)
        return self._roll(Amount(label=label, **parts))

    def _roll(self, roll: Roll[Grade]) -> Grade:
        self.turn.log.exert(EFFORT_OF_MAKING_A_ROLL)
        return self.turn.roll(roll) if roll.pool else roll.grade([])

    # Effects

    def apply(self, effects: Iterable[Effect], row: Row | None = None) -> None:
        for effect in effects:
            self.turn.log.exert(self.effort + len(effect.when + effect.amount) / 5)
            if self.turn.character.left:
                return
            if not effect.when or evaluate(parse_condition(effect.when), self.value_of):
                self._do(effect, row)
                self._say(effect.text)

    def _do(self, effect: Effect, row: Row | None) -> None:
        match effect.do:
            case "add" | "subtract" | "set":
                self._change_score(effect)
            case "table":
                self._look_up(effect)
            case "disorder":
                self._afflict(effect.target, row)
            case "cure":
                if held := self.turn.disorder(self._disorder_key(effect.target)):
                    cure(self.turn, held)
            case "owe":
                self._owe(effect)
            case "break":
                self._break(self.game.breaking)
            case "strengthen_bond" | "weaken_bond":
                self._change_bond(effect)
            case "retire":
                self.turn.leave_play("retired")
                self.turn.tell(common.RETIRED)
            case "die":
                self.turn.leave_play("dead")
                self.turn.tell(common.DIED)

    def _say(self, text: str, *, is_open: bool = True) -> None:
        start, named, rest = sentence(text).partition(NAME)
        if named:
            self.turn.tell(facts.SAID_OF if is_open else facts.NOTED_OF, text=start, rest=rest)
        elif text:
            self.turn.tell(facts.SAID if is_open else facts.NOTED, text=start)

    def _break(self, what: str) -> None:
        chance = self.game.breaking.removeprefix("a ").removeprefix("an ").capitalize()
        self.turn.tell(facts.BROKE, what=what, chance=chance)

    def _change_score(self, effect: Effect) -> None:
        turn, score = self.turn, self.game.score(effect.target)
        amount = self.amount(effect.amount, score.label)
        before = self.value_of(Name(score.key))
        change = {"add": max(0, amount), "subtract": -max(0, amount), "set": amount - before}
        wanted = before + change[effect.do]
        crossed = list(filter(self._crossing(score.key, before, wanted), self.game.thresholds))
        left = scores.within(wanted, *scores.limits(self.game, score, dict(turn.sheet)))
        sheet = turn.sheet.but(**{score.key: left})
        turn.update_character(sheet=sheet.settled(turn.options, turn.sheet, frozenset()))

        rose = wanted > before
        if effect.do == "set":
            turn.tell(facts.BECAME, score=score.label, left=left)
        elif crossed and left != wanted:
            telling = facts.GAINED_PAST if rose else facts.LOST_PAST
            turn.tell(telling, score=score.label, points=abs(wanted - before))
        else:
            telling = facts.STAYED if left == before else facts.GAINED if rose else facts.LOST
            turn.tell(telling, score=score.label, points=abs(left - before), left=left)
            if left != wanted and score.worse == ("high" if rose else "low"):
                turn.tell(facts.BEYOND, points=abs(wanted - left))
        self._cross(crossed)

    def _crossing(self, key: str, before: int, wanted: int) -> Callable[[Threshold], bool]:
        def crosses(threshold: Threshold) -> bool:
            if threshold.score != key or threshold in self.crossed:
                return False
            at = evaluate(parse_number(threshold.value), self.value_of)
            return (
                before < at <= wanted if threshold.direction == "rises" else wanted <= at < before
            )

        return crosses

    def _cross(self, thresholds: Sequence[Threshold]) -> None:
        self.crossed += thresholds
        for threshold in thresholds:
            if self.turn.character.left:
                return
            if threshold.breaks:
                self._break(threshold.label)
            else:
                self.turn.tell(facts.REACHED, what=threshold.label)
            self._say(threshold.text)
            self.apply(threshold.effects)

    def _look_up(self, effect: Effect) -> None:
        table = self.game.table(effect.target)
        self.turn.log.exert(len(table.rows) / 2 + len(table.dice) / 5)
        rows = sorted(table.rows, key=lambda row: row.low)
        lasts = tuple(row.last for row in rows)
        formula = parse_number(effect.amount or table.rolled)
        names = tuple(f"{row.label} ({row.numbers})" if row.label else row.numbers for row in rows)
        if dice_in(formula):
            depends = bool(effect.when or self.crossed)  # On a score, which may be hidden.
            parts = rolled_with(self.game, self.action, formula, self.value_of, telltale=depends)
            row = rows[self._roll(OnTable(label=table.label, lasts=lasts, names=names, **parts))]
        else:
            row = rows[row_at(lasts, evaluate(formula, self.value_of))]
        entry = " ".join(sentence(part) for part in (row.label, row.text) if part)
        if NAME in entry:
            self._say(f"{table.label}: {entry}")
        else:
            self.turn.tell(facts.LOOKED_UP, table=table.label, entry=entry or f"{row.numbers}.")
        self.apply((*row.effects, *table.effects), row)

    def _disorder_key(self, target: str) -> str:
        return str(self.given.get(target, target))

    def _afflict(self, target: str, row: Row | None) -> None:
        """Give a disorder. One from a table takes the entry's name and words."""
        turn, key = self.turn, self._disorder_key(target)
        if key in turn.state.ruled_out:
            key, row = CUSTOM, None
        kind = turn.disorder_kind(key)
        assert kind
        declared = None if key == CUSTOM else self.game.disorder(key)
        if declared and not declared.repeats and turn.has(key):
            turn.tell(facts.ALREADY, disorder=kind.name)
            return
        if len(turn.disorders) >= MOST_DISORDERS:
            turn.tell(facts.FULL, things="disorders")
            return
        name = row.label if row else self.given.get("name", "") if kind.custom else ""
        gained = turn.add_disorder(
            kind, name, row.text.replace(NAME, "the character") if row else ""
        )
        turn.tell(facts.AFFLICTED, disorder=gained.name)
        if declared and declared.lasts:
            length = self.amount(declared.lasts, f"How many {declared.unit}")
            minutes = scores.within(length * MINUTES[declared.unit], 1, gametime.CENTURY)
            turn.owe(WEAR_OFF, after=minutes, note=gained.name, order=gained.order)
            turn.tell(facts.LASTS, span=gametime.duration(minutes))

    def _owe(self, effect: Effect) -> None:
        owed = self.game.action(effect.target)
        delay = self.amount(effect.amount, "How many minutes") if effect.amount else 0
        if len(self.turn.character.prompts) >= MOST_PROMPTS:
            self.turn.tell(facts.FULL, things="prompts")
        elif delay > 0:
            self.turn.owe(owed.key, after=delay)
            self.turn.tell(facts.OWES_LATER, action=owed.label, span=gametime.duration(delay))
        else:
            self.turn.owe(owed.key)
            self.turn.tell(facts.OWES, action=owed.label)

    def _bond(self, key: str) -> Bond:
        return next(bond for bond in self.turn.bonds if bond.name == self.given[key])

    def _change_bond(self, effect: Effect) -> None:
        points = max(0, self.amount(effect.amount, "Bond"))
        bond = self._bond(effect.target)
        before = bond.strength or 0
        after = scores.within(before + (-points if effect.do == "weaken_bond" else points), 0, 99)
        self.turn.update_bond(bond, strength=after)
        self.turn.tell(facts.BOND_CHANGED, bond=bond.name, before=before, after=after)


def cure(turn: AnyTurn, disorder: Disorder) -> None:
    turn.end_disorder(disorder)
    turn.drop(each for each in turn.prompts(WEAR_OFF) if each.fixed["order"] == disorder.order)
    turn.tell(facts.CURED, disorder=disorder.name)
