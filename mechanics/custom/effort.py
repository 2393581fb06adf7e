"""What a game file's rules cost to run, in the units of `Log.exert`, going by their length."""

from collections.abc import Iterator

from mechanics.custom.schema import Action, Effect, GameFile

EFFORT_OF_MAKING_A_ROLL = 10


def effort_of_an_effect(game: GameFile, action: Action) -> float:
    """Apart from its own formulas. Any effect may have every score and threshold worked out."""
    limits = [key for score in game.scores for key in (score.at_least, score.at_most) if key]
    formulas = [
        *(score.formula * (1 + limits.count(score.key)) for score in game.scores),
        *(threshold.value for threshold in game.thresholds),
        *(option.value for asked in action.inputs for option in asked.options),
    ]
    return 4 + len(game.scores) / 2 + len(game.disorders) / 10 + sum(map(len, formulas)) / 3


def effort_of_a_check(action: Action) -> float:
    """To make the roll, every outcome's formulas are searched for what they ask of the dice."""
    graded = (each for outcome in action.outcomes for each in (*outcome.effects, *action.effects))
    formulas = [
        action.roll,
        *(outcome.when for outcome in action.outcomes),
        *(effect.when + effect.amount for effect in graded),
    ]
    return 10 + sum(map(len, formulas)) / 4


def formulas_in(game: GameFile) -> Iterator[str]:
    yield from (score.formula for score in game.scores)
    yield from (disorder.lasts for disorder in game.disorders)
    yield from (counter.start for counter in game.counters)
    effects: list[Effect] = []
    for threshold in game.thresholds:
        yield threshold.value
        effects += threshold.effects
    for table in game.tables:
        yield table.dice
        effects += table.all_effects
    for action in game.actions:
        yield from (action.roll, action.refused_if)
        yield from (outcome.when for outcome in action.outcomes)
        yield from (option.value for asked in action.inputs for option in asked.options)
        effects += action.all_effects
    yield from (formula for effect in effects for formula in (effect.when, effect.amount))
