"""What happened to each character in a scene, as prose."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from campaign import games
from campaign.games.sentences import dated
from campaign.games.wordings import Wording, worded
from campaign.models import Event
from campaign.visible.events import SeenEvent
from campaign.visible.viewer import Viewer
from mechanics.facts import Mark
from mechanics.prose import Narrator
from mechanics.tones import Manner

_MARKS: tuple[str, ...] = tuple(Mark)


class Told(NamedTuple):
    row: Event
    seen: SeenEvent


class Passage(NamedTuple):
    """What happened to one character, to several alike, or to the campaign."""

    text: str
    mark: str
    event: SeenEvent
    """The one that it begins in."""
    is_grave: bool = False


class Prose(NamedTuple):
    headings: tuple[str, ...]
    lines: tuple[Passage, ...]
    aftermath: tuple[Passage, ...]


class _Sentence(NamedTuple):
    wording: Wording
    mark: str
    told: Told


def prose_of(
    viewer: Viewer, events: Sequence[Told], *, retold: Sequence[Told] = (), numbers: bool
) -> Prose:
    """Events that someone has `retold` give only their heading."""
    by_character = defaultdict(list)
    for each in events:
        by_character[each.row.character_id].append(each)
    headings: dict[str, str] = {}
    stories = []
    for own in by_character.values():
        rolled = [each for each in own if each.row.action != Event.REQUEST] or own
        sentences = _sentences(viewer, rolled, headings, numbers)
        stories.append([each for each in sentences if each.told not in retold])
    if not numbers:
        bare = [[s for s in own if s.wording.manner is not Manner.MECHANICAL] for own in stories]
        stories = bare if any(bare) or retold or any(e.row.text for e in events) else stories
    parts = [
        _in_two(_gravest_last(_without_what_has_passed(own)), numbers) for own in stories if own
    ]
    lines = _alike([line for line, _ in parts if line], numbers)
    return Prose(
        tuple(dict.fromkeys(headings.values())),
        tuple(each for alike in lines for each in _passages(viewer, alike, numbers)),
        tuple(each for _, after in parts if after for each in _passages(viewer, [after], numbers)),
    )


def most_striking(marks: Iterable[str]) -> str:
    return min(filter(None, marks), key=_MARKS.index, default="")


def _sentences(
    viewer: Viewer, own: Sequence[Told], headings: dict[str, str], numbers: bool
) -> Iterator[_Sentence]:
    """One character's. What they faced is added to `headings`, by its plain words."""
    for each in own:
        rules = games.rules_wording(viewer.campaign, each.row)
        facts = dated(viewer.campaign, each.row.facts)
        for telling, sentence, heading in worded(rules, each.row, facts, veiled=viewer.veiled):
            if heading and each is own[0] and facts[1:]:
                text = heading.text(numbers=numbers).format_map(heading.data)
                headings.setdefault(telling.heading.format_map(heading.data), text)
            else:
                yield _Sentence(sentence, telling.mark or "", each)


def _without_what_has_passed(own: Sequence[_Sentence]) -> list[_Sentence]:
    last = own[-1].told
    return [s for s in own if s.wording.manner is not Manner.PASSING or s.told is last]


def _gravest_last(own: Sequence[_Sentence]) -> list[_Sentence]:
    """Within each event, so that nothing slight comes after a death or a lost bond."""
    by_event = (list(sentences) for _, sentences in groupby(own, lambda each: each.told))
    return [
        each
        for sentences in by_event
        for paragraph in sorted(_paragraphs(sentences), key=_is_grave)
        for each in paragraph
    ]


def _in_two(
    own: Sequence[_Sentence], numbers: bool
) -> tuple[Sequence[_Sentence], Sequence[_Sentence]]:
    """A character's line, and all from their first key moment or later answer on.

    The book runs a roll and its answer together, however long the player took.
    """
    first = own[0].told.row
    runs_on = first.result is not None and not numbers
    for place, each in enumerate(own):
        is_answer = each.told.row.submission_id != first.submission_id and not runs_on
        follows_undo = first.kind == Event.Kind.UNDO != each.told.row.kind
        if each.mark or is_answer or follows_undo or each.wording.manner is Manner.GRAVE:
            return own[:place], own[place:]
    return own, ()


def _alike(
    lines: Sequence[Sequence[_Sentence]], numbers: bool
) -> Iterable[list[Sequence[_Sentence]]]:
    """Lines that say the same of different characters, to the same readers."""
    groups: dict[object, list[Sequence[_Sentence]]] = defaultdict(list)
    for place, line in enumerate(lines):
        gists = tuple(each.wording.gist(numbers=numbers) for each in line)
        readers = tuple(each.told.seen.audience_label for each in line)
        is_personal = all(gists) and line[0].told.row.character_id
        groups[(gists, readers) if is_personal else place].append(line)
    return groups.values()


def _passages(
    viewer: Viewer, alike: Sequence[Sequence[_Sentence]], numbers: bool
) -> Iterator[Passage]:
    first, *others = (line[0].told.seen for line in alike)
    for paragraph in _paragraphs(alike[0]):
        if others:
            narrator = Narrator.of_several(each.character_name for each in (first, *others))
        else:
            pronouns = viewer.portrayal.pronouns_of(first.character_id)
            narrator = viewer.rules.narrator(first.character_name, pronouns)
        said = (narrator.tell(s.wording.text(numbers=numbers), s.wording.data) for s in paragraph)
        yield Passage(
            " ".join(said),
            most_striking(each.mark for each in paragraph),
            paragraph[0].told.seen,
            is_grave=_is_grave(paragraph),
        )


def _paragraphs(sentences: Sequence[_Sentence]) -> list[list[_Sentence]]:
    """Something grave shares its paragraph only with a plain sentence, such as an epitaph."""
    paragraphs = [[sentences[0]]]
    for each in sentences[1:]:
        moves_on = each.told is not paragraphs[-1][0].told or each.wording.tone
        has_ended = _is_grave(paragraphs[-1]) and moves_on
        if has_ended or each.wording.manner is Manner.GRAVE:
            paragraphs.append([])
        paragraphs[-1].append(each)
    return paragraphs


def _is_grave(paragraph: Sequence[_Sentence]) -> bool:
    return paragraph[0].wording.manner is Manner.GRAVE
