"""The one reader of lines. What it cannot read it refuses, and it never guesses."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from mechanics.actions import Action, Command, Kind
from mechanics.custom.dice import plain_roll
from mechanics.custom.formulas import BadFormula
from mechanics.errors import Refused
from mechanics.fields import LINE_LIMIT
from mechanics.inputs import fields_of
from mechanics.lines.spellings import FILLERS, Check, Spelling
from mechanics.lines.tokens import Phrase, Token, phrase_of, tokens_of
from mechanics.skills import SKILL_ROLL, counters_of, find_skill
from mechanics.view import AnyView
from mechanics.wording import listed

COUNT = "count"
_FOR = re.compile(r"\s+for\s+", re.IGNORECASE)
_EVERYONE = {("all",), ("everyone",), ("party",)}


class PlainDice(NamedTuple):
    dice: str
    reason: str


class Line(NamedTuple):
    check: Check
    characters: Sequence[AnyView]

    @property
    def commands(self) -> list[Command]:
        action, inputs, _ = self.check
        return [Command(action.key, each.character.id, inputs) for each in self.characters]

    @property
    def can_be_asked(self) -> bool:
        """The players can be left to roll it. Anything else happens at once."""
        return self.check.action.rolls and self.check.action.key != COUNT


class Reader:
    def __init__(
        self, view: AnyView, characters: Sequence[AnyView], *, all_meant: bool = False
    ) -> None:
        """A line can name any of `characters`. Without a name it is for the players among them
        who are present, or for every one if they are `all_meant`.
        """
        self._view, self._characters = view, characters
        self._meant = [
            each
            for each in characters
            if all_meant or not (each.character.npc or each.character.away)
        ]

    @cached_property
    def spellings(self) -> list[Spelling]:
        actions = filter(_has_a_spelling, self._view.ruleset.actions.values())
        return [Spelling(action, self._characters) for action in actions if self._characters]

    @cached_property
    def names(self) -> set[str]:
        """The names of all that a line can mention."""
        counters = (each.name for view in self._characters for each in counters_of(view))
        characters = (view.character.name for view in self._characters)
        return {*counters, *characters}.union(*(each.labels for each in self.spellings))

    def read(self, text: str) -> Line | PlainDice:
        if len(text) > LINE_LIMIT:
            raise Refused(f"A line can be {LINE_LIMIT} characters at most.")
        with suppress(BadFormula):
            dice, *reason = _FOR.split(text.strip(), maxsplit=1)
            plain_roll(dice)
            return PlainDice(dice, "".join(reason))
        if not self._characters:
            raise Refused("There is no character to roll that yet.")
        # A skill's own name can have "for" in it, so the whole line is tried first.
        lines, (head, *reason) = self._lines(tokens_of(text)), _FOR.split(text, maxsplit=1)
        if not lines and reason:
            lines = [_described(line, reason[0].strip()) for line in self._lines(tokens_of(head))]
        if len(lines) > 1:
            raise Refused(f"That could be {listed(map(_in_words, lines), 'or')}. Say which.")
        if not lines:
            raise Refused(self._what_is_amiss(tokens_of(head)))
        if not lines[0].characters:
            raise Refused("Say whom it is for: begin with a character's name.")
        return lines[0]

    def checks_for(self, tokens: Sequence[Token]) -> list[Check]:
        """The best reading, or several if they are equally good."""
        found = [check for each in self.spellings if (check := each.match(tokens))]
        best = max(map(_merit, found), default=None)
        return [check for check in found if _merit(check) == best]

    def _lines(self, tokens: Sequence[Token]) -> list[Line]:
        """A name can also be a skill, so a line is tried with and without its first names."""
        lines = [_for_those_able(check, self._meant) for check in self.checks_for(tokens)]
        named, rest = self._named_in(tokens, self._meant)
        if named:
            for_all = _for_those_able if (tokens[0].text,) in _EVERYONE else Line
            lines += [for_all(check, named) for check in self.checks_for(rest)]
        return lines or self._count(rest, named)

    def _named_in(
        self, tokens: Sequence[Token], players: Sequence[AnyView]
    ) -> tuple[list[AnyView], Sequence[Token]]:
        named: dict[str, AnyView] = {}
        while tokens:
            texts = tuple(token.text for token in tokens)
            starts = (texts[:length] for length in range(len(texts), 0, -1))
            phrase = next((each for each in starts if each in self._bearers), texts[:1])
            bearers = players if phrase in _EVERYONE else self._bearers.get(phrase, [])
            if len(bearers) > 1 and phrase not in _EVERYONE:
                names = listed((each.character.name for each in bearers), "or")
                raise Refused(f"“{' '.join(phrase)}” could be {names}. Type more of the name.")
            if not bearers and not (named and phrase in (("and",), ("&",))):
                break
            named |= {each.character.id: each for each in bearers}
            tokens = tokens[len(phrase) :]
        return list(named.values()), tokens

    @cached_property
    def _bearers(self) -> dict[Phrase, list[AnyView]]:
        """The characters, by a whole name, or else by any word of one."""
        whole: dict[Phrase, list[AnyView]] = {}
        parts: dict[Phrase, list[AnyView]] = {}
        for view in self._characters:
            name = phrase_of(view.character.name)
            whole.setdefault(name, []).append(view)
            for word in set(name) - FILLERS:
                parts.setdefault((word,), []).append(view)
        return parts | whole

    def _count(self, tokens: Sequence[Token], named: Sequence[AnyView]) -> list[Line]:
        """`HP -1d6`, or `-3 HP`."""
        amounts = [token.text for token in tokens if token.kind == "signed"]
        rest = tuple(token.text for token in tokens if token.kind != "signed")
        names = {each.name for view in named or self._characters for each in counters_of(view)}
        name = next((each for each in sorted(names) if phrase_of(each) == rest), None)
        if name is None or len(amounts) != 1:
            return []
        sign, amount = amounts[0][0], amounts[0][1:]
        inputs = {"counter": name, "way": "gain" if sign == "+" else "lose", "amount": amount}
        return [Line(Check(self._view.ruleset.actions[COUNT], inputs), named)]

    def _what_is_amiss(self, tokens: Sequence[Token]) -> str:
        known = FILLERS.union(*(each.words for each in self.spellings), *map(phrase_of, self.names))
        strange = [each.text for each in tokens if each.kind == "word" and each.text not in known]
        if strange:
            return f"“{strange[0]}” is not a character, skill or check in this campaign."
        return "That is not a check that this game has. Name a skill or an action, or type dice."


def _has_a_spelling(action: Action) -> bool:
    is_started = not (action.owed or action.at_session_end or action.key == COUNT)
    return action.party and action.kind is Kind.PLAY and is_started


def _merit(check: Check) -> tuple[bool, ...]:
    """A game's own save comes before a skill of the same name."""
    return not check.lacking, check.action.key != SKILL_ROLL, check.is_named


def _for_those_able(check: Check, players: Sequence[AnyView]) -> Line:
    skill = check.inputs.get("skill") if check.action.key == SKILL_ROLL else None
    return Line(check, [view for view in players if not skill or find_skill(view, skill)])


def _described(line: Line, reason: str) -> Line:
    action, inputs, _ = line.check
    if "description" not in fields_of(action.inputs):
        raise Refused(f"“{action.label}” takes no description, so leave out “for {reason}”.")
    return line._replace(check=line.check._replace(inputs=inputs | {"description": reason}))


def _in_words(line: Line) -> str:
    who = listed(each.character.name for each in line.characters) or "nobody"
    return f"“{line.check.inputs.get('skill', line.check.action.label)}” for {who}"
