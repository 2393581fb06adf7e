"""Where a scene takes a character from each state. No way for it to go is run twice."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import lcm
from random import Random
from typing import Any, NamedTuple

from mechanics.actions import Command
from mechanics.analysis.budget import EFFORT_OF_A_CHECKED_RUN, Budget
from mechanics.analysis.odds import fingerprint, has_broken, outcomes, unused_ids
from mechanics.engine.dice import RolledDice
from mechanics.engine.performing import Checked, check, perform
from mechanics.errors import Refused
from mechanics.log import Log
from mechanics.rolls import Grade, Roll
from mechanics.state import GM, State
from mechanics.view import AnyView, View

START, BROKEN = 0, -1
"""States go by number. A character who has broken needs no more following, so that is one state."""


class Spread(NamedTuple):
    """The chance of each state, in whole numbers, which add far faster than fractions."""

    ways: dict[int, int]
    out_of: int

    @property
    def unbroken(self) -> Fraction:
        return 1 - Fraction(self.ways.get(BROKEN, 0), self.out_of)

    def without_breaks(self) -> "Spread":
        ways = {state: ways for state, ways in self.ways.items() if state != BROKEN}
        return Spread(ways, sum(ways.values()))


def play_scene(log: Log, scene: Command, checked: Checked | None = None) -> None:
    """The scene, then the answers that the game assumes to whatever it leaves owed."""
    perform(log, scene, checked)
    while answer := _assumed_answer(View(log.state, scene.character)):
        log.exert(EFFORT_OF_A_CHECKED_RUN)
        perform(log, answer)


def _assumed_answer(view: AnyView) -> Command | None:
    for prompt in view.due:
        if assume := view.ruleset.actions[prompt.action].assume:
            return Command(prompt.action, view.character_id, assume(view.answering(prompt)))
    return None


class Transitions:
    """Scenes go by their place in `scenes`. One that would be refused changes nothing."""

    def __init__(self, start: State, scenes: Sequence[Command], budget: Budget) -> None:
        self.scenes, self.budget = scenes, budget
        self._states = [start]
        self._numbers = {fingerprint(start): START}
        self._counted: dict[tuple[int, int], Spread] = {}
        self._checked: dict[tuple[int, int], Checked] = {}
        self._trodden: dict[Hashable, Roll[Any] | int] = {}
        """What comes after a state, a scene and some grades: another roll, or the state left."""

    def count(self, before: Spread, scene: int) -> Spread:
        """Every way that the scene can go, from every state."""
        steps = [(ways, self._from(state, scene)) for state, ways in before.ways.items()]
        out_of = lcm(*(step.out_of for _, step in steps))
        after: Counter[int] = Counter()
        for ways, step in steps:
            weight = ways * (out_of // step.out_of)
            for state, share in step.ways.items():
                after[state] += weight * share
        return Spread(after, before.out_of * out_of)

    def draw(self, state: int, scene: int, random: Random) -> int:
        """One way that it can go, by chance."""
        if counted := self._counted.get((state, scene)):
            self.budget.exert(0.5)
            return one_of(counted, random)
        dice = _Retracing(random)
        while isinstance(found := self._trodden.get((state, scene, *dice.grades)), Roll):
            self.budget.exert(found.effort_of_a_throw)
            dice.grades.append(RolledDice.throw(dice, found, "")[0])
        if found is None:
            found = self._run(state, scene, dice)
            for number, roll in enumerate(dice.rolls):
                self._trodden[state, scene, *dice.grades[:number]] = roll
            self._trodden[state, scene, *dice.grades] = found
        return found

    def _from(self, state: int, scene: int) -> Spread:
        if state == BROKEN:
            return Spread({BROKEN: 1}, 1)
        if (state, scene) not in self._counted:
            ends = self._ends(state, self.scenes[scene])
            out_of = lcm(*(chance.denominator for _, chance in ends))
            ways: Counter[int] = Counter()
            for end, chance in ends:
                ways[end] += chance.numerator * (out_of // chance.denominator)
            self._counted[state, scene] = Spread(ways, out_of)
        return self._counted[state, scene]

    def _ends(self, state: int, scene: Command) -> list[tuple[int, Fraction]]:
        before = self._states[state]
        try:
            checked = check(before, GM, scene)
            ends = outcomes(
                before,
                GM,
                lambda log: play_scene(log, scene, checked),
                budget=self.budget,
                until_broken=True,
            )
            return [(self._number(log), chance) for log, chance in ends]
        except Refused:
            return [(state, Fraction(1))]

    def _run(self, state: int, scene: int, dice: "_Retracing") -> int:
        self.budget.exert(EFFORT_OF_A_CHECKED_RUN)
        before = self._states[state]
        log = Log(before, GM, dice, unused_ids(before).__next__, exert=self.budget.exert)
        try:
            if (state, scene) not in self._checked:
                self._checked[state, scene] = check(before, GM, self.scenes[scene])
            play_scene(log, self.scenes[scene], self._checked[state, scene])
        except Refused:
            return state
        return self._number(log)

    def _number(self, log: Log) -> int:
        if has_broken(log):
            return BROKEN
        key = fingerprint(log.state, self.budget)
        if key not in self._numbers:
            self._numbers[key] = len(self._states)
            self._states.append(log.state)
        return self._numbers[key]


def one_of(spread: Spread, random: Random) -> int:
    left = random.randrange(spread.out_of)
    return next(state for state, ways in spread.ways.items() if (left := left - ways) < 0)


class _Retracing(RolledDice):
    """Gives again the grades that have come up so far, and then rolls on."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.grades: list[Any] = []
        self.rolls: list[Roll[Any]] = []

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        if len(self.rolls) == len(self.grades):
            self.grades.append(super().throw(roll, roller)[0])
        self.rolls.append(roll)
        return self.grades[len(self.rolls) - 1], ()
