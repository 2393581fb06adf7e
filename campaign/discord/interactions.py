"""What Discord sends, as far as it is read."""

from enum import IntEnum
from typing import Annotated

from pydantic import BaseModel, Field

from campaign.models.discord_application import DISCORD_NAME_LIMIT
from campaign.play.discord_access import DiscordUser

EPHEMERAL = 1 << 6
"""The flag of a message that only one person sees."""

_Id = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]
# PostgreSQL cannot store NUL.
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class Type(IntEnum):
    PING = 1
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    FORM = 5


class _User(BaseModel):
    id: _Id
    username: _Text
    global_name: _Text | None = None


class _Member(BaseModel):
    user: _User
    nick: _Text | None = None


class _Channel(BaseModel):
    name: _Text | None = None


class _Message(BaseModel):
    flags: int = 0


class _Argument(BaseModel):
    name: str
    value: _Text | bool
    focused: bool = False


class _Box(BaseModel):
    custom_id: str
    value: _Text | None = None
    values: list[str] = []


class _Labelled(BaseModel):
    component: _Box


class _Data(BaseModel):
    name: str = ""
    options: list[_Argument] = []
    custom_id: str = ""
    values: list[str] = []
    components: list[_Labelled] = []


class Interaction(BaseModel):
    id: _Id
    type: Type
    token: str
    guild_id: _Id | None = None
    """There is none in a direct message."""
    channel_id: _Id | None = None
    channel: _Channel = _Channel()
    member: _Member | None = None
    user: _User | None = None
    message: _Message | None = None
    """The one whose button was pressed."""
    data: _Data = _Data()

    @property
    def sender(self) -> DiscordUser:
        """The sender, under their unique username, since anyone can take any nickname."""
        return DiscordUser(self._user.id, self._user.username[:DISCORD_NAME_LIMIT])

    @property
    def nickname(self) -> str:
        return (self.member and self.member.nick) or self._user.global_name or self._user.username

    @property
    def _user(self) -> _User:
        user = self.member.user if self.member else self.user
        assert user, "Only a ping comes from nobody."
        return user

    @property
    def is_on_a_private_message(self) -> bool:
        return bool(self.message and self.message.flags & EPHEMERAL)

    @property
    def pressed(self) -> str:
        """The id of the button, of the option that was chosen from a menu, or of the form."""
        return next(iter(self.data.values), self.data.custom_id)

    @property
    def filled_in(self) -> dict[str, str]:
        boxes = (each.component for each in self.data.components)
        return {box.custom_id: next(iter(box.values), box.value or "").strip() for box in boxes}

    @property
    def typed(self) -> list[str]:
        """The texts of a form, without its choices."""
        return [each.component.value for each in self.data.components if each.component.value]

    @property
    def focused(self) -> str:
        """The name of the argument that is being typed."""
        return next((each.name for each in self.data.options if each.focused), "")

    def text(self, name: str) -> str:
        return " ".join(str(self._argument(name) or "").split())

    def flag(self, name: str) -> bool | None:
        given = self._argument(name)
        return given if isinstance(given, bool) else None

    def _argument(self, name: str) -> str | bool | None:
        return next((each.value for each in self.data.options if each.name == name), None)
