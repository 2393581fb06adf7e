"""One thing that waits for someone."""

from dataclasses import dataclass
from enum import IntEnum, auto

from campaign.visible.inbox import Addressed
from campaign.visible.viewer import Viewer


class Kind(IntEnum):
    """The most pressing first."""

    GAME_SESSION = auto()
    """It starts within a day."""
    ROLL = auto()
    """The GM asks for it."""
    PROMPT = auto()
    ACTIVITIES = auto()
    ABSENCE = auto()
    """The GM has to say whether a character is away."""
    IDENTITY = auto()
    """The GM has to say whether a character's player is the one from before an import."""
    BOOK = auto()
    """A book has been published, and the member has not said whether their words may be in it."""
    DATE = auto()
    """A player has not said whether they can come."""
    NO_CHARACTER = auto()
    WORDS = auto()
    """A thread of the inbox, such as a question, or a doing that awaits the GM's answer."""


@dataclass(frozen=True)
class Item:
    """Notices are read over shoulders, so the `headline` and `quote` quote no private words."""

    key: str
    """The same for as long as it waits, so that nobody is told twice."""
    kind: Kind
    viewer: Viewer
    headline: str
    path: str
    quote: str = ""
    invitation: str = ""
    """What its link is for, where the headline does not say."""
    is_private: bool = False
    """Some in the campaign may not know of it, so a lock screen does not name it."""
    addressed: Addressed | None = None
    """The thread of the inbox that it stands for, with its private words."""

    @property
    def campaign(self) -> str:
        return self.viewer.campaign_name

    @property
    def is_news(self) -> bool:
        """Worth a notice. The rest only stands on a page, since nothing has happened."""
        return self.kind not in (Kind.DATE, Kind.NO_CHARACTER)


@dataclass(frozen=True, kw_only=True)
class CharacterItem(Item):
    """A character's prompt, or their unspent activities."""

    character_id: str
    character: str
    player_id: int | None
    label: str
    prompt_id: str = ""
