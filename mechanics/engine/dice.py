"""Rolled dice, typed faces and chosen outcomes."""

from collections.abc import Sequence
from random import Random
from typing import Any

from mechanics.errors import BadDice
from mechanics.log import Dice, Source
from mechanics.rolls import Grade, Roll, die_name, faces_of, tally
from mechanics.wording import counted


class DiceNeeded(BadDice):
    """The rule has reached a roll for which no faces, or no outcome, were given."""

    def __init__(self, roll: Roll[Any]) -> None:
        pool = " and ".join(map(str, roll.pool))
        super().__init__(f"Too few dice: “{roll.label}” needs {pool}.")
        self.roll = roll


class RolledDice(Dice):
    source = Source.ROLLED

    def __init__(self, random: Random) -> None:
        self.random = random

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        faces = [self.random.choice(faces_of(sides)) for sides in roll.sides]
        return roll.grade(roll.read(faces)), faces


class GivenDice(Dice):
    """Answers supplied by a person, used up in order."""

    def __init__(self, given: Sequence[object] = ()) -> None:
        self.unused = list(given)

    def take(self, count: int, roll: Roll[Any], roller: str) -> list[object]:
        if len(self.unused) < count:
            raise DiceNeeded(roll)
        taken, self.unused = self.unused[:count], self.unused[count:]
        return taken

    def finish(self) -> None:
        if self.unused:
            raise BadDice(f"Too many dice: {counted(len(self.unused), 'was', 'were')} not needed.")


class TypedDice(GivenDice):
    source = Source.TYPED

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        typed = self.take(len(roll.sides), roll, roller)
        faces = [_face(face, sides) for face, sides in zip(typed, roll.sides, strict=True)]
        return roll.grade(roll.read(faces)), faces


class BlindDice(Dice):
    """The typed faces of a player from whom the scores or the stakes are hidden.

    Being asked for a second roll would tell them how the first came out, while they could still
    change it. So their first roll with a hidden outcome is final, and the site rolls the rest.
    Faces that are left over are ignored, since refusing them would tell the same.
    """

    source = Source.TYPED

    def __init__(self, typed: Dice, site: Dice, *, concealed: bool) -> None:
        self.typed, self.site, self.concealed = typed, site, concealed
        self.is_final = False

    def source_of(self, roll: Roll[Any]) -> Source:
        for_the_site = self.is_final or roll.gives_away(concealed=self.concealed)
        return Source.ROLLED if for_the_site else Source.TYPED

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        if self.source_of(roll) is Source.ROLLED:
            self.is_final = True  # What is asked for next could depend on this.
            return self.site.throw(roll, roller)
        self.is_final = self.concealed or not roll.open
        return self.typed.throw(roll, roller)


class ChosenOutcomes(GivenDice):
    """Dice for a game session entered afterwards: each answer is the name of an outcome."""

    source = Source.CHOSEN

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        [chosen] = self.take(1, roll, roller)
        for grade in tally(roll):
            if roll.outcome(grade) == chosen:
                return grade, ()
        raise BadDice(f"“{roll.label}” cannot come out as “{chosen}”.")


def _face(face: object, sides: int) -> int:
    possible = faces_of(sides)
    if type(face) is not int or face not in possible:
        # Otherwise a number in quotes would be refused as "1 to 20, not 5".
        given = f"the text “{face}”" if isinstance(face, str) and face.isdigit() else face
        raise BadDice(f"A {die_name(sides)} shows {possible[0]} to {possible[-1]}, not {given}.")
    return face
