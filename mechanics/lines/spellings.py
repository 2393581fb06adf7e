"""How one action is spelled, from its declaration, and matching a line against that."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mechanics.actions import Action
from mechanics.common.percentile import AmountText, LossText
from mechanics.fields import Choice, Field, Flag, Number
from mechanics.inputs import defaults_of, fields_of
from mechanics.lines.tokens import Phrase, Token, phrase_of
from mechanics.view import AnyView

FILLERS = frozenset(
    ["a", "an", "the", "roll", "check", "test", "save", "saving", "throw", "loss", "from", "at"]
)
_LONGEST_PHRASE = 12


class Check(NamedTuple):
    """An action with the inputs that a line gives it."""

    action: Action
    inputs: dict[str, Any]
    is_named: bool = False

    @property
    def lacking(self) -> list[str]:
        """The labels of the inputs that the action cannot do without."""
        record = self.action.inputs
        given = {*self.inputs, *defaults_of(record)}
        return [field.label for key, field in fields_of(record).items() if key not in given]


class Spelling:
    def __init__(self, action: Action, views: Sequence[AnyView]) -> None:
        """`views` are the characters who could take the action, whose skills it knows."""
        self.action, self._fields = action, fields_of(action.inputs)
        self._defaults, rules = defaults_of(action.inputs), views[0].ruleset.skills
        self._modifier = next((k for k in (rules.modifier, "modifier") if k in self._fields), "")
        self._names = set(map(phrase_of, (action.label, action.key, *action.also_called)))
        spelt = [
            (name, key, value)
            for key, field in reversed([*self._fields.items()])
            for name, value in _names_for(key, field, views)
        ]
        self._values = {phrase_of(name): (key, value) for name, key, value in spelt}
        self.labels = {action.label, *(name for name, _, _ in spelt if name[:1].isupper())}
        self._numbers = {
            phrase_of(name): key
            for key, field in self._fields.items()
            if isinstance(field, Number | Choice)
            for name in (key, field.label)
        }
        self._numeric_choices = {
            key: {str(item.value): item.value for item in field.offered(views[0])}
            for key, field in self._fields.items()
            if isinstance(field, Choice) and key in action.spelled_by
        }

    @property
    def words(self) -> set[str]:
        return {word for each in (*self._names, *self._values, *self._numbers) for word in each}

    def match(self, tokens: Sequence[Token]) -> Check | None:
        """The check that the tokens spell, if each has a meaning and they point to this action."""
        inputs: dict[str, Any] = {}
        is_named, place = False, 0
        if len(tokens) > 2 and tokens[1].kind == "amount" and _texts(tokens[:3:2]) in self._names:
            tokens = [*tokens[:3:2], tokens[1], *tokens[3:]]  # As in “lose 1d4 SAN”.
        while place < len(tokens):
            length, given = self._meaning(tokens[place:], inputs)
            if not length or (given and given[0] in inputs):
                return None
            is_named |= not given and _texts(tokens[place : place + length]) in self._names
            inputs.update([given] if given else [])
            place += length
        is_meant = is_named or any(key in inputs for key in self._telltale_inputs())
        return Check(self.action, inputs, is_named) if is_meant else None

    def _telltale_inputs(self) -> Sequence[str]:
        """Unless the action declares them, a roll is known by the choices that it needs."""
        has_an_amount = any(isinstance(each, AmountText) for each in self._fields.values())
        if self.action.spelled_by or not self.action.rolls or has_an_amount:
            return self.action.spelled_by
        choices = (key for key, field in self._fields.items() if isinstance(field, Choice))
        return [key for key in choices if key not in self._defaults]

    def _meaning(
        self, tokens: Sequence[Token], so_far: dict[str, Any]
    ) -> tuple[int, tuple[str, Any] | None]:
        """How many of the first tokens go together, and the input that they give, if any."""
        for length in range(min(len(tokens), _LONGEST_PHRASE), 0, -1):
            phrase, after = _texts(tokens[:length]), tokens[length : length + 1]
            if phrase in self._values:
                return length, self._values[phrase]
            if after and phrase in self._numbers:
                key = self._numbers[phrase]
                if (value := self._value_for(key, after[0])) is not None:
                    return length + 1, (key, value)
            if phrase in self._names:
                return length, None
        if tokens[0].text in FILLERS:
            return 1, None
        for key in self._unlabelled(tokens[0]):
            if key not in so_far and (value := self._value_for(key, tokens[0])) is not None:
                return 1, (key, value)
        return 0, None

    def _unlabelled(self, token: Token) -> Sequence[str]:
        """The inputs that a bare number, dice or loss may be for. An optional DC is not one."""
        if token.kind == "signed":
            return [self._modifier] if self._modifier else []
        return [
            key
            for key, field in self._fields.items()
            if key not in self._defaults
            or key in self.action.spelled_by
            or isinstance(field, AmountText)
        ]

    def _value_for(self, key: str, token: Token) -> Any:
        field = self._fields[key]
        if isinstance(field, AmountText):
            kind = "loss" if isinstance(field, LossText) else "amount"
            return token.text if token.kind == kind else None
        if token.kind not in ("amount", "signed") or "d" in token.text:
            return None
        if isinstance(field, Number):
            return int(token.text)
        return self._numeric_choices.get(key, {}).get(token.text)


def _texts(tokens: Sequence[Token]) -> Phrase:
    return tuple(token.text for token in tokens)


def _names_for(key: str, field: Field, views: Sequence[AnyView]) -> Iterator[tuple[str, Any]]:
    if isinstance(field, Flag):
        yield from ((name, True) for name in (key, field.label))
    elif isinstance(field, Choice):
        items = {item.value: item.label for view in views for item in field.offered(view)}
        named = [*((str(value), value) for value in items), *field.synonyms]
        for name, value in [*((label, value) for value, label in items.items()), *named]:
            if not name.lstrip("-").isdecimal():
                yield name, value
