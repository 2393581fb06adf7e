"""A part's form as it is drawn: boxes, and lists of further parts."""

from dataclasses import dataclass, field
from itertools import islice

from django import forms

from campaign.web.game_editor import wording
from campaign.web.game_editor.wording import Question
from campaign.web.shared.forms.inputs import Condition
from mechanics.custom import schema
from mechanics.custom.schema import Part


@dataclass
class Box:
    bound: forms.BoundField
    shown_with: Condition | None
    question: Question

    @property
    def is_used(self) -> bool:
        usual = (None, "", False, self.question.spec.get("default"))
        is_set = self.question.name != "key" and self.bound.value() not in usual
        return is_set or bool(self.bound.errors)


@dataclass
class Listing:
    """A list of parts inside a part, such as an action's outcomes."""

    question: Question
    counter: forms.BoundField
    addition: str
    shown_with: Condition | None
    groups: list["Group"]

    @property
    def is_ordered(self) -> bool:
        """A table's entries go by their numbers."""
        return self.question.holds is not schema.Row

    @property
    def has_room(self) -> bool:
        return len(self.groups) < int(self.question.spec["maxItems"])

    @property
    def is_used(self) -> bool:
        return bool(self.groups or self.counter.errors)


@dataclass
class Group:
    """One part's boxes and lists."""

    shape: type[Part]
    path: str
    number: int
    entries: list[Box | Listing] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{wording.ONE[self.shape]} {self.number}"

    @property
    def first(self) -> list[Box | Listing]:
        return [each for each in self.entries if self._is_in_sight(each)]

    @property
    def more(self) -> list[Box | Listing]:
        return [each for each in self.entries if not self._is_in_sight(each)]

    @property
    def more_is_about(self) -> str:
        about = (each.question.label for each in self.more if not each.shown_with)
        return ", ".join(label.partition(",")[0].lower() for label in islice(about, 2))

    def _is_in_sight(self, entry: Box | Listing) -> bool:
        return entry.question.is_first or entry.is_used
