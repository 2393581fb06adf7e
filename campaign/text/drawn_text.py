"""Markdown's HTML as the words that a reader sees, so that some can be made into links."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from html import escape, unescape
from itertools import accumulate

# People's own angle brackets are escaped, so each that is left belongs to a tag.
_MARKUP = re.compile(r"(<a .*?</a>|<span data-link.*?</span>|<[^>]*>)", re.DOTALL)
_EMPHASIS = re.compile(r"</?(?:strong|em|code)>")


class DrawnText:
    def __init__(self, html: str) -> None:
        self._pieces = _MARKUP.split(html)
        """Text and markup by turns."""
        self._read = [
            unescape(piece) if number % 2 == 0 else "" if _EMPHASIS.fullmatch(piece) else "\n"
            for number, piece in enumerate(self._pieces)
        ]
        self.words = "".join(self._read)
        """Emphasis is left out. Any other tag, and all of a link, is a line break."""

    def with_links(self, links: Iterable[tuple[int, int, str]]) -> str:
        """Each is a span of `words`, in order, and the attributes of its link.

        Where emphasis cuts a span in parts, its longest part is the link.
        """
        ends = list(accumulate(map(len, self._read)))
        by_piece: dict[int, dict[tuple[int, int], str]] = {}
        for start, end, attributes in links:
            touched = range(bisect_right(ends, start), bisect_left(ends, end) + 1)
            parts = {
                number: (max(start - begins, 0), min(end, ends[number]) - begins)
                for number in touched
                for begins in [ends[number] - len(self._read[number])]
                if number % 2 == 0
            }
            number = max(parts, key=lambda each: parts[each][1] - parts[each][0])
            by_piece.setdefault(number, {})[parts[number]] = attributes
        pieces = list(self._pieces)
        for number, spans in by_piece.items():
            pieces[number] = _linked(self._read[number], spans)
        return "".join(pieces)


def _linked(text: str, links: dict[tuple[int, int], str]) -> str:
    html, place = "", 0
    for (start, end), attributes in links.items():
        html += f"{escape(text[place:start])}<a {attributes}>{escape(text[start:end])}</a>"
        place = end
    return html + escape(text[place:])
