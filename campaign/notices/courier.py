"""What a way of sending has to provide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from campaign.models.outbox import Destination, Outgoing

Place = TypeVar("Place", bound=Destination)
Item = TypeVar("Item", bound=Outgoing)
Words = TypeVar("Words")


class Verdict(Enum):
    DELIVERED = auto()
    RATE_LIMITED = auto()
    UNAVAILABLE = auto()
    """Worth trying again."""
    REJECTED = auto()
    """This message will never be accepted."""
    GONE = auto()
    """No message will."""


class Answer(NamedTuple):
    verdict: Verdict
    problem: str = ""
    pause: float = 0
    """Seconds for which the other side wants no more requests."""
    pauses_all: bool = False


class Courier(ABC, Generic[Place, Item, Words]):
    name: str
    destination_field: str
    """The field of an item that points to its destination."""
    retry_seconds: Sequence[int] = (5, 30, 120, 600, 3600)
    """The pause after each failure. One more failure, and the item is given up."""
    gather_seconds: float = 10

    def gather(self) -> None:
        """Queue whatever no write does. It is called every `gather_seconds`, on every server."""

    @abstractmethod
    def destinations(self) -> QuerySet[Place]: ...

    @abstractmethod
    def due(self) -> QuerySet[Item]:
        """The items that are due, in the order in which they are to go."""

    @abstractmethod
    def compose(self, item: Item) -> Words | None:
        """Nothing, if there is no longer anything to say."""

    @abstractmethod
    def send(self, item: Item, words: Words) -> Answer: ...

    @abstractmethod
    def delivered(self, item: Item, words: Words) -> None: ...

    @abstractmethod
    def failed(self, item: Item, answer: Answer, *, kept: bool) -> None:
        """Tell whoever can put it right. An item that is `kept` will be tried again."""
