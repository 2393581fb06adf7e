"""A scene as the book sets it out. The page, the EPUB and the Markdown all draw these."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple
from uuid import UUID

from campaign.visible.passages import Passage
from campaign.visible.scenes import THE_GM, Account, Scene
from campaign.web.chronicle.handouts import SHOW_PAGE, Handout
from mechanics.book_words import BookWords


class Block(NamedTuple):
    kind: Literal["words", "retold", "told", "signature", "handout"]
    text: str
    """Markdown if people wrote it, which is all but what is `told` and a `signature`."""
    mark: str = ""
    handout: Handout | None = None


class Entry(NamedTuple):
    scene: Scene
    title: str
    blocks: list[Block]


def entry_for(scene: Scene, handouts: Mapping[UUID, Handout], words: BookWords) -> Entry:
    """Showing a handout has no title of its own, since the handout has its name."""
    is_a_handout = scene.opening.action == SHOW_PAGE and scene.opening.id in handouts
    title = "" if is_a_handout else scene.title or next(iter(scene.headings), "")
    return Entry(scene, title, [each for each in _blocks(scene, handouts, words) if any(each[1:])])


def _blocks(scene: Scene, handouts: Mapping[UUID, Handout], words: BookWords) -> Iterator[Block]:
    for event in scene.with_words:
        if handout := handouts.get(event.id):
            yield Block("words", event.text.removesuffix(handout.announcement).strip())
            yield Block("handout", handout.text, handout=handout)
        else:
            yield Block("words", event.text)
    yield from (Block("retold", event.text) for event in scene.retellings)
    yield Block("told", " ".join(passage.text for passage in scene.lines))
    for answer in scene.answers:
        yield from _signed(answer, words)
    for mark, run in groupby(scene.aftermath, _setting):
        texts = [passage.text for passage in run]
        yield from (Block("told", text, mark) for text in (texts if mark else [" ".join(texts)]))
    for account in scene.accounts:
        yield from _signed(account, words)
    yield Block("signature", scene.signature)


def _setting(passage: Passage) -> str:
    return "grave" if passage.is_grave else passage.mark


def _signed(account: Account, words: BookWords) -> Iterator[Block]:
    yield Block("words", account.event.text)
    yield Block("signature", words.the_gm if account.signature == THE_GM else account.signature)
