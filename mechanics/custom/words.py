"""Each rule of a game file in plain words, for the rules page and the editor.

These take a file in which `checking` finds no problem.
"""

from collections.abc import Iterable, Iterator, Mapping

from mechanics.custom.formulas import (
    Chosen,
    Count,
    Dice,
    Has,
    Name,
    Node,
    Operation,
    parse_condition,
    parse_number,
)
from mechanics.custom.schema import (
    Action,
    Disorder,
    Effect,
    GameFile,
    Input,
    Row,
    Score,
    Table,
    Threshold,
)
from mechanics.rolls import FATE
from mechanics.wording import listed

COMPARED = {
    "<": "is under",
    "<=": "is at most",
    ">": "is over",
    ">=": "is at least",
    "=": "is",
    "!=": "is not",
}
_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 4, "min": 4, "max": 4}
_KEEPS = {
    "outcome": "better outcome",
    "higher": "higher total",
    "lower": "lower total",
    "outcome_then_lower": "better outcome, or of two alike the lower total",
}

Labels = Mapping[str, str]


def labels(game: GameFile, action: Action | None = None) -> Labels:
    """What people call each name that a formula or an effect can have."""
    inputs = action.inputs if action else ()
    return {
        "total": "the total",
        "disorders": "the number of disorders held",
        **{f"has {each.key}": each.label for each in game.disorders},
        **{each.key: each.label for each in game.scores},
        **{each.key: each.label for each in inputs},
        **{f"{each.key} is {o.key}": o.label for each in inputs for o in each.options},
    }


def sentence(text: str) -> str:
    return text if not text or text.rstrip("”\"')").endswith(tuple(".!?…")) else f"{text}."


def _for_anyone(text: str) -> str:
    text = sentence(text).replace("{name}", "the character")
    return text[:1].upper() + text[1:]


def of_formula(node: Node, names: Labels, binding: int = 0) -> str:
    match node:
        case int():
            return str(node).replace("-", "−")
        case Name():
            return names[node.key]
        case Chosen():
            option = names.get(f"{node.key} is {node.option}", node.option)
            return f"{names[node.key]} is {option}"
        case Has():
            return f"the character has {names[f'has {node.disorder}']}"
        case Count():
            among = f" in handful {node.handful}" if node.handful else ""
            return f"the number of {node.face}s{among}"
        case Dice():
            return _of_dice(node, names)
        case Operation(operator="%", operands=(Dice(count=1) as die, top)) if die.sides == top:
            return f"{_of_dice(die, names)} (reading {top} as {'0' * len(str(die.sides - 1))})"
    text = _of_operation(node, names)
    return f"({text})" if _BINDING.get(node.operator, 3) < binding else text


def _of_dice(dice: Dice, names: Labels) -> str:
    die = "dF" if dice.sides == FATE else f"d{dice.sides}"
    if isinstance(dice.count, int):
        text = f"{dice.count}{die}"
    else:
        text = f"as many {die} as {of_formula(dice.count, names, 7)}"
    if not dice.keep:
        return text
    end = "highest" if dice.keep > 0 else "lowest"
    return f"the {end}{'' if abs(dice.keep) == 1 else f' {abs(dice.keep)}'} of {text}"


def _of_operation(node: Operation, names: Labels) -> str:
    symbol, binding = node.operator, _BINDING.get(node.operator, 3)
    if symbol in ("min", "max"):
        parts = listed(of_formula(each, names, 5) for each in node.operands)
        return f"the {'lowest' if symbol == 'min' else 'highest'} of {parts}"
    if symbol == "not":
        return f"it is not so that {of_formula(node.operands[0], names, 3)}"
    left, right = node.operands
    if symbol == "%":
        return f"the remainder of {of_formula(left, names, 6)} ÷ {of_formula(right, names, 7)}"
    between = COMPARED.get(symbol) or _SIGNS.get(symbol, symbol)
    return f"{of_formula(left, names, binding)} {between} {of_formula(right, names, binding + 1)}"


def of_modifier(term: Node, names: Labels) -> str:
    return "Modifier" if isinstance(term, int) else of_formula(term, names)


def _number(text: str, names: Labels) -> str:
    return of_formula(parse_number(text), names)


def of_effect(game: GameFile, effect: Effect, action: Action | None = None) -> str:
    names, target = labels(game, action), effect.target
    amount = _number(effect.amount, names) if effect.amount else ""
    chosen = bool(action and action.input(target))
    disorder = f"the chosen {game.disorder_word}" if chosen else names.get(f"has {target}")
    match effect.do:
        case "add":
            text = f"{names[target]} goes up by {amount}"
        case "subtract":
            text = f"{names[target]} goes down by {amount}"
        case "set":
            text = f"{names[target]} becomes {amount}"
        case "table":
            how = f"read {amount}" if amount else "roll"
            text = f"{how} on the table “{game.table(target).label}”"
        case "disorder":
            text = f"the character gains {disorder}"
        case "cure":
            text = f"{disorder} ends"
        case "owe":
            later = f" after {amount} minutes" if amount else ""
            text = f"“{game.action(target).label}” is owed{later}"
        case "strengthen_bond":
            text = f"the chosen bond grows stronger by {amount}"
        case "weaken_bond":
            text = f"the chosen bond grows weaker by {amount}"
        case "break":
            text = f"this counts as {game.breaking}"
        case "retire" | "die":
            text = f"the character {effect.do}s"
        case "say":
            text = effect.text
    if effect.when:
        text = f"if {of_formula(parse_condition(effect.when), names)}: {text}"
    said = _for_anyone(effect.text) if effect.do != "say" else ""
    return f"{_for_anyone(text)} {said}".strip()


def of_effects(game: GameFile, effects: Iterable[Effect], action: Action | None = None) -> str:
    return " ".join(of_effect(game, effect, action) for effect in effects)


def of_score(game: GameFile, score: Score) -> list[str]:
    names = labels(game)
    parts = [f"{score.label} runs from {score.low} to {score.high}.", sentence(score.help)]
    if score.formula:
        parts.append(f"It is worked out as {_number(score.formula, names)}.")
    elif score.start is not None:
        parts.append(f"It starts at {score.start}.")
    elif score.worse != "neither":
        parts.append(f"It starts at its {'lowest' if score.worse == 'high' else 'highest'}.")
    if score.at_least:
        parts.append(f"It is never under {names[score.at_least]}.")
    if score.at_most:
        parts.append(f"It is never over {names[score.at_most]}.")
    if game.hides(score):
        parts.append("Only the GM sees it.")
    return [" ".join(filter(None, parts))]


def of_skills(game: GameFile) -> Iterator[str]:
    if game.skill_roll:
        base = "cannot be rolled" if game.skill_base is None else f"is {game.skill_base}"
        span = f"{game.skill_low} to {game.skill_high}".replace("-", "−")
        yield f"A skill runs from {span}. One that is not on the sheet {base}."
    for counter in game.counters:
        start = f", at {_number(counter.start, labels(game))}" if counter.start else ""
        yield f"A new sheet is offered the counter {counter.label}{start}."


def _of_input(game: GameFile, asked: Input) -> str:
    answer = {
        "number": f"{asked.low} to {asked.high}" + (", or empty" if asked.optional else ""),
        "flag": "yes or no",
        "skill": "one of the character's skills",
        "choice": listed((option.label for option in asked.options), "or"),
        "advantage": f"advantage rolls twice and keeps the {_KEEPS[asked.keeps]}, "
        "and disadvantage the other",
        "new_disorder": f"any {game.disorder_word} not yet held",
        "held_disorder": f"any {game.disorder_word} that is held",
        "bond": "one of the character's bonds",
    }[asked.kind]
    return f"{asked.label} ({answer})"


def of_action(game: GameFile, action: Action) -> list[str]:
    return [line for line in _lines_of_action(game, action) if line]


def _lines_of_action(game: GameFile, action: Action) -> Iterator[str]:
    names, who = labels(game, action), "The GM" if action.who == "gm" else "The player"
    when = {
        "always": "starts it",
        "owed": "answers it when it is owed",
        "activity": "spends a downtime activity on it",
    }[action.available]
    asked = listed(_of_input(game, each) for each in action.inputs)
    yield sentence(action.summary)
    yield f"{who} {when}, and gives {asked}." if asked else f"{who} {when}."
    if action.refused_if:
        yield f"It cannot be done if {of_formula(parse_condition(action.refused_if), names)}."
    if action.before:
        yield f"First: {of_effects(game, action.before, action)}"
    if action.roll:
        empty = " A pool of no dice rolls two and keeps the lower."
        yield f"Roll {_number(action.roll, names)}.{empty * (action.empty_pool != 'nothing')}"
    for number, outcome in enumerate(action.outcomes):
        when = "otherwise" if number else "always"
        if outcome.when:
            when = f"if {of_formula(parse_condition(outcome.when), names)}"
        yield f"{outcome.label}, {when}. {of_effects(game, outcome.effects, action)}".strip()
    after = of_effects(game, action.effects, action)
    yield f"Whatever the outcome: {after}" if after and action.outcomes else after


def of_threshold(game: GameFile, threshold: Threshold) -> list[str]:
    names, past = labels(game), "more" if threshold.direction == "rises" else "less"
    parts = (
        f"{threshold.label}: when {names[threshold.score]} {threshold.direction} to "
        f"{_number(threshold.value, names)} or {past}.",
        f"This counts as {game.breaking}." if threshold.breaks else "",
        of_effects(game, threshold.effects),
    )
    return [" ".join(filter(None, parts))]


def of_table(game: GameFile, table: Table) -> list[str]:
    """Without its rows, which `of_row` gives."""
    how = f"Roll {_number(table.rolled, labels(game))}, unless a rule gives the number to read."
    after = of_effects(game, table.effects)
    lines = [f"{how} A number past either end reads the entry at that end."]
    return [*lines, f"Whatever the entry: {after}"] if after else lines


def of_row(game: GameFile, row: Row) -> str:
    parts = (sentence(row.label), _for_anyone(row.text), of_effects(game, row.effects))
    return " ".join(filter(None, parts))


def of_disorder(game: GameFile, disorder: Disorder) -> list[str]:
    lasts = "until it is cured"
    if disorder.lasts:
        lasts = f"{_number(disorder.lasts, labels(game))} {disorder.unit}"
    repeats = "It can be held more than once." if disorder.repeats else ""
    return [" ".join(filter(None, (sentence(disorder.text), f"It lasts {lasts}.", repeats)))]


def in_plain_words(
    game: GameFile, part: Score | Action | Threshold | Table | Disorder
) -> list[str]:
    """A paragraph to a line."""
    match part:
        case Score():
            return of_score(game, part)
        case Action():
            return of_action(game, part)
        case Threshold():
            return of_threshold(game, part)
        case Table():
            rows = (f"{row.numbers}: {of_row(game, row)}" for row in part.rows)
            return [*of_table(game, part), *rows]
        case Disorder():
            return of_disorder(game, part)
