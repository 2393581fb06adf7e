"""Reading a scenario's text as sections, for the GM to accept or correct.

Only what is plainly meant for the players is offered as text to read aloud. All the rest is notes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from campaign.text.sections import BOLD, Title, title_at
from campaign.text.wiki_links import LINK, as_labels, link_to, spliced


class Use(StrEnum):
    SCENE = "scene"
    BACKGROUND = "background"
    PERSON = "person"
    HANDOUT = "handout"
    NOTHING = "nothing"


class Section(NamedTuple):
    use: Use
    title: str
    aloud: str = ""
    notes: str = ""
    clues: Sequence[str] = ()


class Scenario(NamedTuple):
    title: str
    sections: list[Section]


class _Part(NamedTuple):
    title: str
    level: int
    lines: list[str]

    @property
    def text(self) -> str:
        return _tidied(self.lines)


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


_NUMBERED = _pattern(r"(?:scene|chapter|part|act|area|location|handout) +(?:\d+|[IVX]+|[A-Z])\b.*")
_BACKGROUND = _pattern(
    r"(?:the )?(?:introduction|background|overview|synopsis|summary|truth|credits|contents"
    r"|(?:keeper|handler|gm)\S* (?:information|background|summary)|running th.*)"
)
_CAST = _pattern(r"(?:the )?(?:dramatis personae|npcs?|non-player characters|cast|people)")
_HANDOUT = _pattern(r"(?:player )?handout\b(?:[^:]{0,8}: *(?P<name>.+)|.*)")
_ALOUD = _pattern(
    r"\W*(?:read[- ]aloud|boxed text|read (?:or paraphrase )?(?:this|the following)(?: text)?"
    r"(?: aloud)?(?: to the players)?)[*_]{0,3}(?::[*_]{0,3}\s*(.*)|\W*)"
)
_IN_A_STAT_BLOCK = _pattern(r"attacks?|actions|armou?r|combat|skills|spells|traits|weapons")
_CLUE = _pattern(r"(?:[-*+] +)?[*_]*(?:core )?clue(?: \d+)?[*_]*:[*_]*\s*(.+)")
_CLUES = _pattern(r"\W*clues\W*")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]) +(.+)")
_QUOTE = re.compile(r" {0,3}> ?")
_ASIDE = _pattern(
    r"\W*(?:\[!(?!quote|read)|[^:\n]{0,30}:\*\*|\*\*[^*\n]{1,30}\*\*:"
    r"|(?:keeper|handler|gm|dm|note|secret|sidebar|tip|spoiler)s?\b)"
)
_CALLOUT = re.compile(r"\[![\w-]+\].*")
_IN_QUOTATION_MARKS = re.compile(r'[*_]?["“][^"“”]{40,}["”][*_]?')
_HONOURED = re.compile(
    r"\b(?:(?:Dr|Mr|Mrs|Ms|Prof|Rev|Sgt)\.?|Doctor|Professor|Miss|Father|Sister|Reverend|Captain"
    r"|Sergeant|Constable|Inspector|Sheriff|Agent|Lady|Lord|Sir)(?: [A-Z][^\W\d_]+){1,2}\b"
)
_A_NAME = re.compile(r"(?:[A-Z][^\W\d_]{0,20}[.'’ -] ?){1,4}[A-Z][^\W\d_A-Z]{1,20}")
_LONGEST_PLAIN_TITLE = 60
_CUT_SHORT = re.compile(r"[^|>#].{30,}(?:[^\W\d]|[,;])")
"""A full line of a printed column, which stops in the middle of a sentence."""


def read(text: str, name: str = "", *, is_secret: bool = False) -> Scenario:
    """`name` is for what comes before the first heading. A secret text is all notes."""
    opening, *parts = _parts(text)
    title = ""
    if len(parts) > 1 and _is_the_title(*parts):
        title, _, lines = parts.pop(0)
        opening.lines.extend(lines)
    sections = list(_sections(parts, is_secret))
    if opening.text and name and not parts:
        sections = [_scene(opening._replace(title=name), is_secret)]
    elif opening.text:
        sections.insert(0, Section(Use.BACKGROUND, name or "Opening", notes=opening.text))
    return Scenario(title, sections)


def with_secrets(sections: list[Section], gm_text: str, name: str) -> list[Section]:
    """A page's sections and those of its GM's part. A page with no headings stays one scene."""
    secrets = read(gm_text, name, is_secret=True).sections
    if [each.title for each in (*sections, *secrets)] != [name, name]:
        return [*sections, *secrets]
    shared, secret = *sections, *secrets
    notes = _tidied([shared.notes, "", secret.notes])
    return [shared._replace(notes=notes, clues=[*shared.clues, *secret.clues])]


def people_in(text: str) -> list[str]:
    """Names with a title, such as Dr. Marsh, each in the fullest form that it is given."""
    found = dict.fromkeys(_HONOURED.findall(as_labels(text)))
    fullest: dict[tuple[str, str], str] = {}
    for name in sorted(found, key=len, reverse=True):
        title, *_, surname = name.split()
        fullest.setdefault((title.rstrip("."), surname), name)
    return [name for name in found if name in fullest.values()]


def mentions(text: str, name: str) -> bool:
    return name in text and bool(re.search(_whole(name), text))


def with_links(text: str, names: Iterable[str]) -> str:
    """The first mention of each name becomes a link."""
    for name in sorted((name for name in names if name in text), key=len, reverse=True):
        found = re.finditer(rf"{LINK.pattern}|(?P<bare>{_whole(name)})", text)
        if first := next((each for each in found if each["bare"]), None):
            text = spliced(text, {first.span(): link_to(name)})
    return text


def _is_the_title(first: _Part, *others: _Part) -> bool:
    """It stands over all the other headings, or comes just before the introduction."""
    if all(first.level < each.level for each in others):
        return True
    is_a_section = any(each.fullmatch(first.title) for each in (_BACKGROUND, _NUMBERED, _CAST))
    return not is_a_section and bool(_BACKGROUND.fullmatch(others[0].title))


def _whole(name: str) -> str:
    return rf"(?<!\w){re.escape(name)}(?!\w)"


def _parts(text: str) -> list[_Part]:
    """The first has no title, and holds whatever comes before the first heading."""
    lines = text.splitlines()
    titles = {
        number: title
        for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False))
        if (title := title_at(line, following) or _plain_title(line))
        and not any(label.fullmatch(title.words) for label in (_ALOUD, _CLUES, _CLUE))
    }
    # Beside real headings, a line in bold or in capitals is only emphasis.
    is_markdown = sum(title.level < BOLD for title in titles.values()) > 1
    if is_markdown:
        titles = {number: title for number, title in titles.items() if title.level < BOLD}
    starts = [*titles, len(lines)]
    parts = [_Part("", 0, lines[: starts[0]])]
    for (start, title), end in zip(titles.items(), starts[1:], strict=True):
        words = as_labels(title.words).strip("#*_ :")
        parts.append(_Part(words or "Untitled", title.level, lines[start + title.lines : end]))
    return parts if is_markdown else [e._replace(lines=_unwrapped(e.lines)) for e in parts]


def _unwrapped(lines: Sequence[str]) -> list[str]:
    """Text from a PDF has a break after each printed line, even inside a check or a clue."""
    whole: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        begins = any(each.match(line) for each in (_ITEM, _CLUE, _ASIDE, _ALOUD))
        # Players will read a clue, so it takes in only what plainly continues it.
        in_a_clue = whole and (_CLUE.match(whole[-1][0]) or _ITEM.match(whole[-1][0]))
        continues = line[:1].islower() if in_a_clue else line[:1].isalnum()
        if _CUT_SHORT.fullmatch(before.rstrip()) and continues and not begins:
            whole[-1].append(line.rstrip())
        else:
            whole.append([line.rstrip()])
    return [" ".join(each) for each in whole]


def _plain_title(line: str) -> Title | None:
    """A heading as text copied from a PDF has it. Numbers in capitals are a creature's scores."""
    line = line.strip()
    in_capitals = line.isupper() and re.fullmatch(r"(?:\d+[.:)] )?[^\W\d][^\d]{3,}", line)
    if _IN_A_STAT_BLOCK.fullmatch(line):
        return None
    is_short = len(line) <= _LONGEST_PLAIN_TITLE and not line.endswith((".", "!", ",", ":"))
    return Title(line, BOLD) if is_short and (in_capitals or _NUMBERED.fullmatch(line)) else None


def _sections(parts: Sequence[_Part], is_secret: bool) -> Iterator[Section]:
    above: list[_Part] = []
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        above = [each for each in above if each.level < part.level]
        if not part.text and following and following.level > part.level:
            pass  # It only groups the sections under it.
        elif handout := _HANDOUT.fullmatch(part.title):
            yield _handout(part._replace(title=handout["name"] or part.title), is_secret)
        elif above and _CAST.fullmatch(above[-1].title):
            yield Section(Use.PERSON, part.title, notes=part.text)
        elif _CAST.fullmatch(part.title):
            yield from _cast(part)
        elif any(_BACKGROUND.fullmatch(each.title) for each in (*above, part)):
            yield Section(Use.BACKGROUND, part.title, notes=part.text)
        else:
            yield _scene(part, is_secret)
        above.append(part)


def _cast(part: _Part) -> Iterator[Section]:
    """In plain text, a person begins with a paragraph whose first line is only a name."""
    lines = part.lines
    starts = [
        number
        for number, (before, line) in enumerate(pairwise(["", *lines]))
        if not before.strip() and _A_NAME.fullmatch(line.strip())
    ]
    if preface := _tidied(lines[: starts[0]] if starts else lines):
        yield Section(Use.BACKGROUND, part.title, notes=preface)
    for start, end in pairwise([*starts, len(lines)]):
        yield Section(Use.PERSON, lines[start].strip(), notes=_tidied(lines[start + 1 : end]))


def _handout(part: _Part, is_secret: bool) -> Section:
    """Its quotations are what the players get, or else all of it but the asides."""
    scene = _scene(part, is_secret)
    if scene.aloud or is_secret:
        return scene._replace(use=Use.HANDOUT)
    paragraphs = scene.notes.split("\n\n")
    asides = [each for each in paragraphs if _is_aside(each)]
    given = [each for each in paragraphs if not _is_aside(each)]
    return Section(Use.HANDOUT, part.title, "\n\n".join(given), "\n\n".join(asides), scene.clues)


def _scene(part: _Part, is_secret: bool) -> Section:
    lines, clues = _without_clues(part.lines)
    aloud: list[str] = []
    notes: list[str] = []
    announced = False
    for block in _blocks(lines):
        label = _ALOUD.fullmatch(block[0])
        body = [label[1] or "", *block[1:]] if label else block
        if is_secret:
            notes += block
        elif label and not _tidied(body):
            announced = True
        elif spoken := _spoken(body, announced=announced or bool(label)):
            aloud += [spoken, ""]
            announced = False
        else:
            notes += block
    return Section(Use.SCENE, part.title, _tidied(aloud), _tidied(notes), clues)


def _without_clues(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """A clue is a line that begins "Clue:", or an item of a list under "Clues"."""
    kept, clues, in_a_list = [], [], False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if found := _CLUE.fullmatch(line) or (_ITEM.fullmatch(line) if in_a_list else None):
            clues.append(found[1].strip())
        elif _CLUES.fullmatch(line) and (_ITEM.fullmatch(following) or not following.strip()):
            in_a_list = True
        else:
            in_a_list &= not line.strip()
            kept.append(line)
    return kept, clues


def _blocks(lines: Sequence[str]) -> Iterator[list[str]]:
    """Each paragraph, quotation and run of empty lines."""
    runs = groupby(lines, lambda line: (bool(line.strip()), bool(_QUOTE.match(line))))
    return (list(run) for _, run in runs)


def _spoken(block: Sequence[str], *, announced: bool) -> str:
    """The words to read aloud, if the block is that."""
    text = _tidied(_QUOTE.sub("", line, 1) if _QUOTE.match(line) else line for line in block)
    if _QUOTE.match(block[-1]):
        return "" if _is_aside(text) else _CALLOUT.sub("", text).strip()
    return text if announced or _IN_QUOTATION_MARKS.fullmatch(text) else ""


def _is_aside(text: str) -> bool:
    return any(_ASIDE.match(line) for line in text.splitlines())


def _tidied(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")
