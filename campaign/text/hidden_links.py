"""A text in which some links are only their words, for someone who may edit it."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from campaign.text.comparing import Span, followed
from campaign.text.wiki_links import as_labels, label_of, links_in, spliced


class Disguised(NamedTuple):
    text: str
    hidden: dict[Span, re.Match[str]]
    """The link behind each stretch of the text that is only a label."""

    def with_links(self, edited: str, limit: int) -> str:
        """An edit of the text, with each hidden link put back wherever its words still stand."""
        if not self.hidden:
            return edited
        taken = {place for link in links_in(edited) for place in range(*link.span())}
        links = {}
        for was, now in followed(self.hidden, self.text, edited).items():
            if taken.isdisjoint(range(*now)):
                taken.update(range(*now))
                links[now] = self.hidden[was]
        whole = spliced(edited, {span: link[0] for span, link in links.items()})
        if as_labels(whole) != as_labels(edited):
            # One is now in code, where only a link with other words is a link.
            worded = {at: f"[[{link['name']}|{label_of(link)}]]" for at, link in links.items()}
            whole = spliced(edited, worded)
        # A refusal would tell the editor how long the hidden names are.
        return whole if len(whole) <= limit else edited


def disguised(text: str, shown: Callable[[re.Match[str]], str | None]) -> Disguised:
    """`shown` gives what stands for a link, or None to hide it."""
    changes, hidden, growth = {}, {}, 0
    for link in links_in(text):
        words = shown(link)
        if words is None:
            words, start = label_of(link), link.start() + growth
            hidden[start, start + len(words)] = link
        changes[link.span()] = words
        growth += len(words) - len(link[0])
    return Disguised(spliced(text, changes), hidden)


def kept_from(earlier: str, text: str) -> set[int]:
    """Where the links that `earlier` had start in `text`.

    They are found by the words around them, so that one which its author guessed at does not
    uncover another of the same name.
    """
    if earlier == text:
        return _starts(links_in(text))
    before, after = (disguised(each, lambda link: None) for each in (earlier, text))
    moved = followed(before.hidden, before.text, after.text) if before.hidden else {}
    pairs = ((before.hidden[was], after.hidden.get(now)) for was, now in moved.items())
    return _starts(link for old, link in pairs if link and link[0] == old[0])


def _starts(links: Iterable[re.Match[str]]) -> set[int]:
    return {link.start() for link in links}
