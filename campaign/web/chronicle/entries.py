"""A scene as the book sets it out. The page, the EPUB and the Markdown all draw these."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple
from uuid import UUID

from campaign.visible.passages import Passage
from campaign.visible.scenes import THE_GM, Account, Scene
from campaign.visible.visions import SeenVision
from campaign.web.chronicle.handouts import Handout, announces_one
from mechanics.book_words import BookWords

Kind = Literal["words", "reply", "retold", "told", "signature", "handout"]


class Block(NamedTuple):
    kind: Kind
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
    title = "" if announces_one(scene) else scene.title or next(iter(scene.headings), "")
    return Entry(scene, title, [each for each in _blocks(scene, handouts, words) if any(each[1:])])


def _blocks(scene: Scene, handouts: Mapping[UUID, Handout], words: BookWords) -> Iterator[Block]:
    for event in scene.with_words:
        announcement = event.text if announces_one(scene) else event.handout_line
        yield Block("words", event.text.removesuffix(announcement).strip())
        yield from _as_others_saw(event.visions, words, without=announcement)
        if handout := handouts.get(event.id):
            yield Block("handout", handout.text, handout=handout)
            yield from _as_others_saw(handout.visions, words)
    yield from (Block("retold", event.text) for event in scene.retellings)
    yield from _told(scene.lines)
    for answer in scene.answers:
        yield from _signed(answer, words, "reply" if scene.opening.is_a_letter else "words")
    yield from _told(scene.aftermath)
    for account in scene.accounts:
        yield from _signed(account, words, "words")
    yield Block("signature", scene.signature)


def _told(passages: Sequence[Passage]) -> Iterator[Block]:
    """Brief passages share a paragraph. A longer one stands alone, to keep its pronouns clear."""
    for are_brief, run in groupby(passages, _is_brief):
        if are_brief:
            yield Block("told", " ".join(each.text for each in run))
        else:
            yield from (Block("told", e.text, "grave" if e.is_grave else e.mark) for e in run)


def _is_brief(passage: Passage) -> bool:
    return not (passage.mark or passage.is_grave or ". " in passage.text)


def _as_others_saw(
    visions: Sequence[SeenVision], words: BookWords, without: str = ""
) -> Iterator[Block]:
    for vision in (each for each in visions if each.in_force):
        yield Block("reply", vision.text.removesuffix(without).strip())
        yield Block("signature", words.say("saw", character=vision.character_name))


def _signed(account: Account, words: BookWords, kind: Kind) -> Iterator[Block]:
    yield Block(kind, account.event.text)
    yield Block("signature", words.the_gm if account.signature == THE_GM else account.signature)
