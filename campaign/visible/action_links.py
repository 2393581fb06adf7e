from typing import NamedTuple
from urllib.parse import urlencode

from campaign.text.paths import path_to


class ActionLinks(NamedTuple):
    """The addresses of one action, each of which is a view in `web/actions`."""

    campaign: object
    key: str
    character: object = None
    prompt: object = None
    subject: object = None
    """The bond or the like that an edit is of."""
    follows: object = None
    """The event to whose scene the GM is attaching it."""

    @property
    def form(self) -> str:
        return self._to("action")

    @property
    def quick(self) -> str:
        return self._to("action_quick")

    @property
    def ask(self) -> str:
        return self._to("action_ask")

    @property
    def type(self) -> str:
        return self._to("action_type")

    @property
    def choose(self) -> str:
        return self._to("action_choose")

    @property
    def odds(self) -> str:
        return self._to("action_odds")

    def _to(self, name: str) -> str:
        if self.character:
            path = path_to(f"character_{name}", self.campaign, self.character, self.key)
        else:
            path = path_to(name, self.campaign, self.key)
        given = {"prompt": self.prompt, "subject": self.subject, "follows": self.follows}
        query = urlencode({name: value for name, value in given.items() if value is not None})
        return f"{path}?{query}" if query else path
