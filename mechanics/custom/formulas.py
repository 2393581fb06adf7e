"""Formulas: whole numbers, dice, comparisons, `min` and `max`, as trees that cannot loop."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from mechanics.errors import Refused
from mechanics.rolls import FATE

MOST_CHARACTERS = 200
MOST_DEPTH = 20
MOST_DICE = 40
MOST_SIDES = 1000
LARGEST = 1_000_000
"""Every step of a sum stops here, in either direction."""

WORDS = frozenset({"and", "or", "not", "is", "min", "max", "has", "count"})
DIE = re.compile(r"([0-9]*)d([0-9]+|f)(?:k([hl])([0-9]+))?")

_GRAMMAR = r"""
?start: either
?either: both | either OR both -> binary
?both: negated | both AND negated -> binary
?negated: compared | "not" negated -> negation
?compared: sum | sum COMPARISON sum -> binary | NAME "is" NAME -> chosen
?sum: product | sum (PLUS | MINUS) product -> binary
?product: signed | product TIMES signed -> binary
?signed: atom | MINUS signed -> negative
?atom: NUMBER -> number
     | NAME -> name
     | (DIE | DICE) -> dice
     | "(" either ")" DIE -> pool
     | "(" either ")"
     | (MIN | MAX) "(" either ("," either)+ ")" -> extreme
     | "has" "(" NAME ")" -> has
     | "count" "(" NUMBER ["," NUMBER] ")" -> count

OR: "or"
AND: "and"
MIN: "min"
MAX: "max"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/" | "%"
COMPARISON: "<=" | ">=" | "!=" | "==" | "<" | ">" | "="
DIE.2: /d([0-9]+|f)(k[hl][0-9]+)?\b/
DICE.2: /[0-9]+d([0-9]+|f)(k[hl][0-9]+)?\b/
NUMBER: /[0-9]+\b/
NAME: /[a-z][a-z0-9_]*/
%ignore " "
"""
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})

ARITHMETIC: Mapping[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    # A rule cannot refuse once it has rolled, so dividing by nothing has to give something.
    "/": lambda left, right: left // right if right else 0,
    "%": lambda left, right: left % right if right else 0,
    "min": min,
    "max": max,
}
COMPARISONS: Mapping[str, Callable[..., int]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
LOGIC: Mapping[str, Callable[..., int]] = {
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
}
_OPERATORS = {**ARITHMETIC, **COMPARISONS, **LOGIC}


class BadFormula(Refused):
    """Its reason is for whoever typed the formula."""


@dataclass(frozen=True)
class Name:
    key: str


@dataclass(frozen=True)
class Chosen:
    """`madness is short`"""

    key: str
    option: str


@dataclass(frozen=True)
class Has:
    disorder: str


@dataclass(frozen=True)
class Count:
    """How many dice of the action's roll show a face: of them all, or of its nth handful."""

    face: int
    handful: int = 0


@dataclass(frozen=True)
class Dice:
    count: "Node"
    sides: int
    keep: int
    """How many of the highest dice count; if negative, of the lowest; if 0, all."""
    place: int
    """Where it stands in the text, which keeps the two dice of `d6 + d6` apart."""


@dataclass(frozen=True)
class Operation:
    operator: str
    operands: tuple["Node", ...]


Unknown = Name | Chosen | Has | Count | Dice
Node = int | Unknown | Operation


def is_condition(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.operator not in ARITHMETIC
    return isinstance(node, Chosen | Has)


def unknowns(node: Node) -> Iterator[Unknown]:
    """What a formula must be told, from left to right."""
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from unknowns(operand)
    elif not isinstance(node, int):
        if isinstance(node, Dice):
            yield from unknowns(node.count)
        yield node


def dice_in(node: Node) -> list[Dice]:
    return [each for each in unknowns(node) if isinstance(each, Dice)]


def evaluate(node: Node, value_of: Callable[[Any], int]) -> int:
    """A condition gives 1 or 0."""
    if isinstance(node, int):
        return node
    if not isinstance(node, Operation):
        return value_of(node)
    value = _OPERATORS[node.operator](*[evaluate(each, value_of) for each in node.operands])
    return max(-LARGEST, min(LARGEST, int(value)))


def settle(node: Node, value_of: Callable[[Unknown], int | None]) -> Node:
    """The formula with all that is known so far worked out."""
    if isinstance(node, int):
        return node
    if isinstance(node, Dice):
        return Dice(settle(node.count, value_of), node.sides, node.keep, node.place)
    if not isinstance(node, Operation):
        return node if (value := value_of(node)) is None else value
    settled = Operation(node.operator, tuple(settle(each, value_of) for each in node.operands))
    known = all(isinstance(each, int) for each in settled.operands)
    return evaluate(settled, int) if known else settled


def parse_number(text: str) -> Node:
    if is_condition(node := _parse(text)):
        raise BadFormula("This needs a number, such as 1d6 + 1, and not a comparison.")
    return node


def parse_condition(text: str) -> Node:
    if not is_condition(node := _parse(text)):
        raise BadFormula("This needs a comparison, such as total >= 7.")
    return node


@lru_cache(maxsize=4096)
def _parse(text: str) -> Node:
    if len(text) > MOST_CHARACTERS:
        raise BadFormula(f"A formula can be {MOST_CHARACTERS} characters at most.")
    plain = _in_our_notation(text.translate(_TYPOGRAPHY))
    if odd := re.search("[^ -~]", plain):
        raise BadFormula(f"A formula cannot have the character {odd[0]!r}.")
    try:
        node: Node = _PARSER.parse(plain.lower())  # type: ignore[assignment]
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise BadFormula("This stops too soon: a number or a “)” is missing.") from None
        raise BadFormula(f"This cannot be read from “{plain[error.pos_in_stream :]}”.") from None
    if _depth(node) > MOST_DEPTH:
        raise BadFormula(f"A formula can be {MOST_DEPTH} steps deep at most.")
    return node


def _in_our_notation(text: str) -> str:
    """Other dice rollers' spellings: `d%`, `2d20kh` and `4d6dl1`."""
    text = re.sub(r"(?i)\b([0-9]*)d%(?! *[\w(])", r"\1d100", text)
    text = re.sub(r"(?i)\b([0-9]+d[0-9]+k[hl])\b", r"\g<1>1", text)
    return re.sub(r"(?i)\b([0-9]+)(d[0-9]+)d([hl])([0-9]*)\b", _keeping_the_rest, text)


def _keeping_the_rest(dropping: re.Match[str]) -> str:
    count, die, end, dropped = dropping.groups()
    kept = max(0, int(count) - int(dropped or 1))
    return f"{count}{die}k{'h' if end.lower() == 'l' else 'l'}{kept}"


def size_of(node: Node) -> int:
    return 1 + sum(map(size_of, node.operands)) if isinstance(node, Operation) else 1


def _depth(node: Node) -> int:
    if isinstance(node, Operation):
        return 1 + max(map(_depth, node.operands))
    return _depth(node.count) if isinstance(node, Dice) else 0


def _operation(symbol: str, *operands: Node) -> Operation:
    if symbol in LOGIC and not all(map(is_condition, operands)):
        raise BadFormula(f"“{symbol}” goes with comparisons, such as total >= 7.")
    if symbol not in LOGIC and any(map(is_condition, operands)):
        raise BadFormula(f"“{symbol}” goes with numbers, and not with comparisons.")
    return Operation(symbol, operands)


def _dice(token: Token, pool: Node | None = None) -> Dice:
    match = DIE.fullmatch(token)
    assert match
    written, sides, end, kept = match.groups()
    count = int(written or 1) if pool is None else pool
    if sides != "f" and not (2 <= int(sides) <= MOST_SIDES and sides[0] != "0"):
        raise BadFormula(f"A die has 2 to {MOST_SIDES:,} sides, so “{token}” is none.")
    if isinstance(count, int) and not 1 <= count <= MOST_DICE:
        raise BadFormula(f"Roll 1 to {MOST_DICE} dice at a time.")
    if is_condition(count) or dice_in(count):
        raise BadFormula("The number of dice must be known before they are rolled.")
    if kept and not 1 <= int(kept) <= (count if isinstance(count, int) else MOST_DICE):
        raise BadFormula(f"“{token}” must keep at least one die, and no more than it rolls.")
    keep = int(kept or 0) * (-1 if end == "l" else 1)
    return Dice(count, FATE if sides == "f" else int(sides), keep, token.start_pos or 0)


@v_args(inline=True)
class _Tree(Transformer[Token, Node]):
    def number(self, digits: Token) -> Node:
        if int(digits) > LARGEST:
            raise BadFormula(f"A number can be {LARGEST:,} at most.")
        return int(digits)

    def name(self, key: Token) -> Node:
        return Name(str(key))

    def dice(self, token: Token) -> Node:
        return _dice(token)

    def pool(self, count: Node, token: Token) -> Node:
        return _dice(token, count)

    def binary(self, left: Node, symbol: Token, right: Node) -> Node:
        return _operation(str(symbol).replace("==", "="), left, right)

    def negative(self, minus: Token, operand: Node) -> Node:
        return -operand if isinstance(operand, int) else _operation("-", 0, operand)

    def negation(self, operand: Node) -> Node:
        return _operation("not", operand)

    def extreme(self, which: Token, *operands: Node) -> Node:
        return _operation(str(which), *operands)

    def chosen(self, key: Token, option: Token) -> Node:
        return Chosen(str(key), str(option))

    def has(self, key: Token) -> Node:
        return Has(str(key))

    def count(self, face: Token, handful: Token | None) -> Node:
        return Count(int(face), int(handful or 0))


_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Tree())
