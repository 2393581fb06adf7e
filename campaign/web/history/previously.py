"""“Previously…”: a game session in the few sentences that a GM reads out before the next."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.text import Truncator, capfirst

from campaign.models import Event
from campaign.text.markdown import without_marks
from campaign.visible.passages import Passage
from campaign.visible.scenes import Scene
from campaign.web.history.recaps import Recap
from mechanics.facts import Mark

MOST_WORDS = 110
"""About forty-five seconds, read aloud."""
_MOST_IN_A_BEAT = 40
_END_OF_A_SENTENCE = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][”\"’])\s+")
_WEIGHTS: tuple[str, ...] = (*Mark, "")


class _Beat(NamedTuple):
    weight: int
    """The lowest matters most."""
    place: int
    text: str


def to_read_aloud(public: Recap) -> list[str]:
    """The start of the GM's recap, and then the moments that mattered most, as they happened."""
    opening = _opening(without_marks(public.ending.text)) if public.ending else ""
    room, chosen = MOST_WORDS - len(opening.split()), dict[str, _Beat]()
    for beat in sorted(_beats(public.scenes)):
        if beat.text not in chosen and len(beat.text.split()) <= room:
            chosen[beat.text] = beat
            room -= len(beat.text.split())
    in_order = sorted(chosen.values(), key=lambda beat: beat.place)
    return list(filter(None, [opening, *(beat.text for beat in in_order)]))


def gravest(scenes: Sequence[Scene]) -> dict[UUID | None, Passage]:
    """Each character's key moment that matters most, and of several alike the last."""
    passages = (each for scene in scenes for each in (*scene.lines, *scene.aftermath))
    moments = [each for each in passages if each.mark or each.is_grave]
    moments.sort(key=lambda each: (each.is_grave, each.mark == Mark.BREAK))
    return {each.event.character_id: each for each in moments}


def in_brief(passage: Passage) -> list[str]:
    """Its first sentence, which names the character, and its last, which is the gravest."""
    first, *rest = _sentences_in(passage.text)
    return [first, *rest[-1:]]


def _sentences_in(text: str) -> list[str]:
    return _END_OF_A_SENTENCE.split(" ".join(text.split()))


def _beats(scenes: Sequence[Scene]) -> Iterator[_Beat]:
    for place, scene in enumerate(scenes):
        is_an_aside = scene.is_a_free_roll or scene.opening.action == Event.SHOW_PAGE
        if scene.is_left_out or scene.signature or is_an_aside:
            continue
        first = next(iter(scene.with_words), None)
        words = without_marks(first.text.removesuffix(first.handout_line)) if first else ""
        setting = _opening(words or scene.title or next(iter(scene.headings), ""), sentences=1)
        moments = [_opening(without_marks(each.text)) for each in scene.retellings]
        moments += (_opening(" ".join(in_brief(each))) for each in gravest([scene]).values())
        if words or scene.title or moments:
            is_grave = any(each.is_grave for each in scene.aftermath)
            weight = -1 if scene.starred or is_grave else _WEIGHTS.index(scene.mark) + (not words)
            yield _Beat(weight, place, " ".join(filter(None, (setting, *moments[:3]))))


def _opening(text: str, sentences: int = 3) -> str:
    """As many of the text's first sentences as fit a beat."""
    first, *rest = _sentences_in(text)
    kept = Truncator(first).words(_MOST_IN_A_BEAT)
    for sentence in rest[: sentences - 1]:
        if len(f"{kept} {sentence}".split()) > _MOST_IN_A_BEAT:
            break
        kept += f" {sentence}"
    if kept.count('"') % 2 or kept.count("“") > kept.count("”"):  # Cut short inside a quotation.
        kept += "”" if "“" in kept else '"'
    return capfirst(f"{kept}." if kept[-1:].isalnum() else kept)
