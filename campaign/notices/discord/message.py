"""A message in Discord's Markdown, within Discord's limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from textwrap import wrap

from campaign.notices.discord.components import MOST_ROWS, Json, length
from campaign.serving.public_url import absolute_url

LONGEST = 2000
# These two leave room for a first line and the link, whatever else has to go.
_LONGEST_TEXT = 500
_MOST_MENTIONS = 25
_SUPPRESS_EMBEDS = 1 << 2

# Emphasis, code, spoilers, links, mentions and quotes; the colon of an address or an emoji;
# and whatever would make a heading or a list of the line.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=\S)|^[#+-]")
_NUMBERED = re.compile(r"^(\d+)\.")


@dataclass(frozen=True)
class Message:
    lines: Sequence[str]
    """Markdown, the most important first. People's words have been through `plain`."""
    path: str = ""
    accounts: Sequence[str] = ()
    """The Discord ids of those to mention."""
    rows: Sequence[Json] = ()
    """Rows of buttons and menus, the most important first. A webhook cannot send them."""

    @property
    def components(self) -> list[Json]:
        return list(self.rows[:MOST_ROWS])

    @property
    def body(self) -> Json:
        """An edit does not inherit `allowed_mentions` from the post."""
        return {
            "content": self.content,
            "allowed_mentions": {"parse": [], "users": self.mentioned},
            "flags": _SUPPRESS_EMBEDS,
        }

    @property
    def mentioned(self) -> list[str]:
        return list(dict.fromkeys(self.accounts))[:_MOST_MENTIONS]

    @property
    def content(self) -> str:
        return "\n".join(filter(None, self._laid_out()))

    @property
    def left_out(self) -> int:
        """The number of lines, at the end, for which there is no room."""
        _, *kept, _ = self._laid_out()
        lines = list(filter(None, self.lines))
        return 0 if kept == lines else len(lines) - len(kept[:-1])

    @property
    def digest(self) -> str:
        return sha256(f"{self.content}{self.components or ''}".encode()).hexdigest()

    def _laid_out(self) -> list[str]:
        mentions = " ".join(f"<@{id}>" for id in self.mentioned)
        ending = self.path and link("Open in Frayed", self.path)
        kept = within(LONGEST - length(f"{mentions}\n…\n{ending}"), self.lines)
        return [mentions, *kept, ending]


def within(room: int, lines: Sequence[str]) -> list[str]:
    """Only whole lines are left out, since a cut could break a link or undo an escape."""
    kept: list[str] = []
    for line in filter(None, lines):
        room -= length(line) + 1
        if room < 0:
            return [*kept, "…"]
        kept.append(line)
    return kept


def in_full(text: str) -> list[str]:
    """Quoted a paragraph at a time, in lines that are short enough not to be cut."""
    return [quoted(line) for each in text.splitlines() for line in wrap(each, _LONGEST_TEXT)]


def plain(text: str) -> str:
    """The text on one line, which Discord shows just as it is."""
    line = " ".join(text.split())
    if len(line) > _LONGEST_TEXT:
        line = f"{line[: _LONGEST_TEXT - 1]}…"
    escaped = _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", line))
    # A backslash does not disarm @everyone, but a space of no width does.
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")


def bold(text: str) -> str:
    return f"**{plain(text)}**" if text.strip() else ""


def quoted(text: str) -> str:
    return f"> {plain(text)}" if text.strip() else ""


def link(label: str, path: str) -> str:
    """Discord shows an escape inside a link, so a label that needs one goes in front of it."""
    words, url = plain(label), absolute_url(None, path)
    return f"{words} ([open]({url}))" if "\\" in words else f"[{words}]({url})"
