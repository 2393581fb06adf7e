"""A message in Discord's Markdown, within Discord's limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from campaign.serving.public_url import absolute_url

LONGEST = 2000
# These two leave room for a first line and the link, whatever else has to go.
_LONGEST_TEXT = 500
_MOST_MENTIONS = 25

# Emphasis, code, spoilers, links, mentions and quotes; the colon of an address or an emoji;
# and whatever would make a heading or a list of the line.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=\S)|^[#+-]")
_NUMBERED = re.compile(r"^(\d+)\.")


@dataclass(frozen=True)
class Message:
    lines: Sequence[str]
    """Markdown, the most important first. People's words have been through `plain`."""
    path: str
    accounts: Sequence[str] = ()
    """The Discord ids of those to mention."""

    @property
    def mentioned(self) -> list[str]:
        return list(dict.fromkeys(self.accounts))[:_MOST_MENTIONS]

    @property
    def content(self) -> str:
        """Only whole lines are left out, since a cut could break a link or undo an escape."""
        mentions = " ".join(f"<@{id}>" for id in self.mentioned)
        ending = link("Open in Frayed", self.path)
        room = LONGEST - _length(f"{mentions}\n…\n{ending}")
        kept = []
        for line in filter(None, self.lines):
            room -= _length(line) + 1
            if room < 0:
                kept.append("…")
                break
            kept.append(line)
        return "\n".join(filter(None, [mentions, *kept, ending]))

    @property
    def digest(self) -> str:
        return sha256(self.content.encode()).hexdigest()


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


def _length(text: str) -> int:
    """An emoji counts twice, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2
