"""Typed faces and chosen outcomes, which a form collects one roll at a time.

Each box is sent with its place: who rolls, which roll, and which die of it. So an answer stays with
its roll however the rest of the form is changed.
"""

import json
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, takewhile
from typing import Any, ClassVar, NamedTuple

from django.http import QueryDict

from mechanics.engine.dice import ChosenOutcomes, DiceNeeded, GivenDice, TypedDice
from mechanics.errors import BadDice
from mechanics.rolls import FATE, Roll, die_name, tally
from mechanics.state import Character

_FATE_FACES = (("-1", "−"), ("0", "blank"), ("1", "+"))

Choices = tuple[tuple[str, str], ...]
"""Empty where a number is typed."""


class Box(NamedTuple):
    number: int
    place: str
    value: str
    label: str = ""
    choices: Choices = ()


class AskedRoll(NamedTuple):
    heading: str
    boxes: list[Box]


class DiceBoxes(GivenDice):
    """What has been filled in so far, and the boxes for the rolls that the rule has reached."""

    button: ClassVar[str]

    def __init__(self, data: QueryDict, url: str, characters: Mapping[str, Character]) -> None:
        self.url, self._characters = url, characters
        self._sent = [
            Box(
                number,
                str(data.get(f"place-{number}", "")),
                str(data[f"die-{number}"]).strip()[:100],
            )
            for number in takewhile(lambda number: f"die-{number}" in data, count())
        ]
        super().__init__([self.read(box.value) for box in self._sent])
        self.has_answers = any(box.value for box in self._sent)
        self.rolls: list[AskedRoll] = []
        self._times: Counter[tuple[object, ...]] = Counter()
        self._numbers = count()
        self._left_empty = False

    @abstractmethod
    def read(self, answer: str) -> object: ...

    @abstractmethod
    def questions(self, roll: Roll[Any]) -> Iterator[tuple[str, Choices]]:
        """The label and the choices of each of the roll's boxes."""

    def ask(self, roll: Roll[Any], roller: str) -> list[Box]:
        this_roll = self._counted(roller, roll.label)
        boxes = []
        for label, choices in self.questions(roll):
            place = json.dumps(self._counted(*this_roll, label))
            boxes.append(Box(next(self._numbers), place, self._answer_for(place), label, choices))
        heading = f"{self._characters[roller].name}: {roll.label}" if roller else roll.label
        self.rolls.append(AskedRoll(heading, boxes))
        return boxes

    def take(self, count: int, roll: Roll[Any], roller: str) -> list[object]:
        answers = [box.value for box in self.ask(roll, roller)]
        if not all(answers):
            raise DiceNeeded(roll)
        return list(map(self.read, answers))

    def finish(self) -> None:
        spare, self._sent = [box.value for box in self._sent if box.value], []
        if spare:
            raise BadDice(
                f"After your changes, no roll needs this any more: {', '.join(spare)}. "
                "Check the rest, and send it again."
            )

    def require_filled(self) -> None:
        if self._left_empty:
            raise BadDice("Fill in every box, or let the site roll.")

    @property
    def kept_for_later(self) -> list[Box]:
        """Answers to rolls that the rule has not reached this time."""
        shown = sum(len(roll.boxes) for roll in self.rolls)
        return [box._replace(number=number) for number, box in enumerate(self._sent, shown)]

    def _counted(self, *what: object) -> tuple[object, ...]:
        self._times[what] += 1
        return (*what, self._times[what])

    def _answer_for(self, place: str) -> str:
        """A form that names no places is read in order."""
        for box in self._sent:
            if box.place in (place, ""):
                self._sent.remove(box)
                self._left_empty |= not box.value
                return box.value
        return ""


class FaceBoxes(DiceBoxes, TypedDice):
    button = "Use these dice"

    def read(self, answer: str) -> int | str:
        """What is no number goes on as text, for the dice to refuse by name."""
        try:
            return int(answer)
        except ValueError:
            return answer

    def take(self, count: int, roll: Roll[Any], roller: str) -> list[object]:
        """Percentile dice show 100 as 00."""
        faces = super().take(count, roll, roller)
        typed = zip(faces, self.rolls[-1].boxes, roll.sides, strict=True)
        return [100 if (box.value, sides) == ("00", 100) else face for face, box, sides in typed]

    def questions(self, roll: Roll[Any]) -> Iterator[tuple[str, Choices]]:
        for group in roll.pool:
            label = f"{group.name} {die_name(group.sides)}".strip()
            yield from [(label, _FATE_FACES if group.sides == FATE else ())] * group.count


class OutcomeBoxes(DiceBoxes, ChosenOutcomes):
    button = "Use this outcome"

    def read(self, answer: str) -> str:
        return answer

    def questions(self, roll: Roll[Any]) -> Iterator[tuple[str, Choices]]:
        yield "Outcome", tuple((roll.outcome(grade),) * 2 for grade in tally(roll))
