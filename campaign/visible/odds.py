"""What an action would come to, before anyone commits to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from campaign.serving.long_work import give_way
from campaign.visible.bonds import warning_about
from campaign.visible.known import KnownState
from mechanics.actions import Action, Command
from mechanics.analysis.budget import Budget, TooManyOutcomes
from mechanics.analysis.odds import Odds, odds_of, opening_rolls
from mechanics.engine import performing
from mechanics.errors import Refused
from mechanics.rolls import Roll
from mechanics.view import AnyView
from mechanics.wording import percent

_RUNS_FOR_ODDS, _RUNS_FOR_ROLLS = 6000, 1000
"""The budgets of one request, however many characters. Together they take a second at most."""
_ROLL_BY_ROLL = "There are too many outcomes to count together, so these are roll by roll."
_NO_ODDS = "There are too many outcomes to count."


class Chance(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True)
class Preview:
    name: str
    refusal: str = ""
    roll: str = ""
    remarks: Sequence[str] = ()
    headline: Sequence[Chance] = ()
    results: Sequence[Chance] = ()
    warning: str = ""


Warn = Callable[[Action, AnyView, Mapping[str, Any]], str]


def previews(known: KnownState, commands: Sequence[Command]) -> list[Preview]:
    previewer = Previewer(known.view, partial(warning_about, known))
    return [previewer.preview(command) for command in commands]


class Previewer:
    """Works out one request's odds. Once its budgets are spent, the characters left get less."""

    def __init__(self, seen_from: AnyView, warn: Warn) -> None:
        self.state, self.actor, self.warn = seen_from.state, seen_from.actor, warn
        self.for_odds = Budget(_RUNS_FOR_ODDS, give_way)
        self.for_rolls = Budget(_RUNS_FOR_ROLLS, give_way, self.for_odds.tallies)

    def preview(self, command: Command) -> Preview:
        give_way()
        command = replace(command, ask=False, conceal=False, repeat=False)
        name = self.state.characters[command.character].name if command.character else ""
        try:
            return self._preview(name, command)
        except Refused as refusal:
            return Preview(name, refusal=refusal.reason)
        except TooManyOutcomes:
            return Preview(name, remarks=[_NO_ODDS])

    def by_the_dice_alone(self, roll: Roll[Any]) -> list[Chance]:
        """The rule is not run, since what follows a roll can depend on the hidden scores."""
        with suppress(TooManyOutcomes):
            return [Chance(roll.outcome(grade), chance) for grade, chance in self._grades(roll)]
        return []

    def _preview(self, name: str, command: Command) -> Preview:
        """While scores are hidden a player gets their dice, and the odds only of an open roll."""
        state, actor, exert = self.state, self.actor, self.for_rolls.exert
        action, view, inputs = performing.check(state, actor, command)
        roll = performing.rehearse(state, actor, command, exert) if action.rolls else None
        if roll and view.rolls_blind and roll.gives_away(concealed=view.stakes_concealed):
            roll = None
        if view.stakes_concealed:
            remarks = ["The GM has concealed what is at stake until you have rolled."]
            pool = roll.pool if roll else ()
            return Preview(name, roll=" and ".join(map(str, pool)), remarks=remarks)
        dice = []
        if roll:
            target = roll.target() if roll.open or not view.veiled else ""
            dice = [" and ".join(map(str, roll.pool)), *map(str, roll.modifiers), target]
        warning = self.warn(action, view, command.inputs)
        seen = Preview(name, roll=" · ".join(filter(None, dice)), warning=warning)
        if view.veiled:
            return replace(seen, results=self.by_the_dice_alone(roll) if roll and roll.open else ())
        if action.outlook:
            seen = replace(seen, remarks=action.outlook(view, inputs).splitlines())
        if action.for_table:
            return replace(seen, results=self.by_the_dice_alone(roll) if roll else ())
        return self._with_odds(seen, action, command)

    def _with_odds(self, seen: Preview, action: Action, command: Command) -> Preview:
        try:
            odds = odds_of(self.state, self.actor, command, self.for_odds)
        except TooManyOutcomes:
            each = self._roll_by_roll(command)
            remark = _ROLL_BY_ROLL if each else _NO_ODDS
            return replace(seen, remarks=[*seen.remarks, remark], headline=each)
        # Where there are only success and failure, the headline has said it all.
        graded = odds.results if odds.success is None or len(odds.results) > 2 else {}
        results = _in_brief([Chance(label, percent(chance)) for label, chance in graded.items()])
        breaking = self.state.ruleset.breaking if self.actor.gm and action.may_break else ""
        return replace(seen, headline=_headline(odds, breaking), results=results)

    def _roll_by_roll(self, command: Command) -> list[Chance]:
        """Each roll's chances. Where it passes or fails, the chance of passing says it all."""
        with suppress(TooManyOutcomes):
            return [
                Chance(f"{roll.label}: {roll.outcome(grade)}", chance)
                for roll in opening_rolls(self.state, self.actor, command, self.for_rolls)
                for grade, chance in self._grades(roll)
                if grade is not False or chance == percent(Fraction(1))
            ]
        return []

    def _grades(self, roll: Roll[Any]) -> list[tuple[Any, str]]:
        ways = self.for_rolls.tally(roll)
        self.for_rolls.spend(len(ways) / 2)  # Each is put into words, and drawn.
        total = sum(ways.values())
        return [(grade, percent(Fraction(n, total))) for grade, n in ways.items()]


def _headline(odds: Odds, breaking: str) -> list[Chance]:
    chances = [] if odds.success is None else [Chance("Success", percent(odds.success))]
    chances += [Chance(f"{k}, on average", _average(amount)) for k, amount in odds.averages.items()]
    chances += [Chance(label, percent(chance)) for label, chance in odds.chances.items()]
    if breaking and not odds.breaking:
        chances.append(Chance(re.sub("^an? ", "", breaking).capitalize(), percent(odds.breaking)))
    return chances


def _in_brief(results: list[Chance]) -> list[Chance]:
    """One die's totals are all as likely, so they need no list."""
    totals = [int(each.label) for each in results if re.fullmatch(r"-?\d+", each.label)]
    is_a_run = len(totals) == len(results) > 2 and totals[-1] - totals[0] == len(totals) - 1
    if is_a_run and len({each.value for each in results}) == 1:
        return [Chance(f"Each total from {totals[0]} to {totals[-1]}", results[0].value)]
    return results


def _average(amount: Fraction) -> str:
    return "<0.01" if 0 < amount < Fraction(1, 100) else f"{round(float(amount), 2):g}"
