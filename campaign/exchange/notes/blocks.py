"""Parting a note's lines into those for its readers and those for the GM alone."""

import re
from collections import deque
from collections.abc import Callable
from itertools import takewhile

from campaign.exchange.notes.remarks import Cause
from campaign.text.wiki_links import key_of

GMS_PART = "GM's part"
"""The title of the callout in which a download has it."""
FENCE = re.compile(r"[ \t]*(?P<marks>`{3,}(?=[^`]*$)|~{3,})[ \t]*(?P<language>[\w-]*)")

_QUOTED = re.compile(r"[ \t]*> ?")
_CALLOUT = re.compile(r"[ \t]*(?:[-*+] +> *|\d+\. +> *)?\[!(?P<type>[^\[\]]*)\][+-]?(?P<title>.*)")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_SETTING = re.compile(r"(title|collapse|icon|color):(.*)")
_SECRET_WORDS = {"secret", "secrets", "gm", "dm", "keeper", "hidden", "private", "spoiler"}
_SECRET_WORDS |= {"spoilers", "gmonly", "dmonly", "gmnote", "dmnote", "gmnotes", "dmnotes"}
_SECRET_TITLE = re.compile(r"secrets?|spoilers?|(for the )?[gd]ms?( (only|notes?|secrets?|info))?")
_QUERIES = {"dataview", "dataviewjs", "query", "tasks", "base", "button", "meta-bind-button"}
_PLUG_INS = {"statblock", "leaflet", "encounter", "encounter-table", "mermaid", "timeline"}
_PLUG_INS |= {"chronos", "calendarium", "chart", "compressed-json", "meta-bind", "zoommap"}
_OPENS_A_COMMENT = re.compile(
    r"\\(?:%%|<)|`[^`]+`|(?P<comment>%%|<!--|<(?P<tag>\w{1,20}+)\b[^<>]{0,500}?"
    r"\b(?:secret|gm-only|hidden|spoiler|display: ?none)\b[^<>]{0,500}>)",
    re.IGNORECASE,
)
_ENDS = {"%%": re.compile("%%"), "<!--": re.compile("-->")}
_DEEPEST = 20

Lines = deque[str]


class Parting:
    """Whatever is doubtful goes to the GM's part, such as all that follows an unclosed comment."""

    def __init__(
        self,
        convert: Callable[[str, bool], str],
        remark: Callable[[Cause, str], None],
        *,
        from_frayed: bool,
    ) -> None:
        """`convert` is given a line of prose, and whether it is secret."""
        self._convert, self._remark, self._from_frayed = convert, remark, from_frayed
        self._secrets: list[str] = []
        self._comment: list[str] = []
        self._comment_ends: re.Pattern[str] | None = None
        self._open_tags = 0

    def part(self, body: str) -> tuple[str, str]:
        shared = self._read(deque(body.split("\n")), secret=False, depth=0)
        self._end_comment()
        return _joined(shared), "\n\n".join(filter(None, self._secrets))

    def _read(self, lines: Lines, *, secret: bool, depth: int) -> list[str]:
        if depth > _DEEPEST:
            self._secrets.append(_joined(list(lines)))
            return []
        kept: list[str] = []
        while lines:
            if self._comment_ends:
                kept += self._prose(lines.popleft(), secret)
            elif fence := FENCE.match(lines[0]):
                self._fenced(fence, lines, kept, secret, depth + 1)
            elif _QUOTED.match(lines[0]) or _CALLOUT.match(lines[0]):
                kept += self._quotation(lines, secret, depth + 1)
            elif not secret and (section := self._secret_section(lines)):
                self._hide(section[0].lstrip("# "), section[1:], depth + 1)
            else:
                kept += self._prose(lines.popleft(), secret)
            if kept[-2:] == ["", ""] and not self._from_frayed:
                kept.pop()
        return kept

    def _fenced(
        self, fence: re.Match[str], lines: Lines, kept: list[str], secret: bool, depth: int
    ) -> None:
        opening, language = lines.popleft(), fence["language"].lower()
        inside = _take(lines, lambda line: not closes(fence, line))
        block = [opening, *inside, *([lines.popleft()] if lines else [])]
        if language.startswith("ad-"):
            settings = list(takewhile(bool, map(_SETTING.match, inside)))
            title = "".join(each[2] for each in settings if each and each[1] == "title")
            kept += self._callout(language[3:], title, inside[len(settings) :], secret, depth)
        elif language in _QUERIES:
            self._remark(Cause.QUERY, language)
            _drop_emptied_heading(kept, lines)
        elif language in _PLUG_INS | _SECRET_WORDS and not secret:
            self._remark(Cause.PLUG_IN, language)
            self._secrets.append(_joined(block))
        else:
            kept += block

    def _quotation(self, lines: Lines, secret: bool, depth: int) -> list[str]:
        first = lines.popleft()
        if callout := _CALLOUT.match(_unquoted(first)):
            # In Markdown, a quotation runs on to the next empty line, even without its marks.
            inside = _take(lines, lambda line: bool(line.strip()) and not _HEADING.match(line))
            inside = [_unquoted(line) for line in inside]
            return self._callout(callout["type"], callout["title"], inside, secret, depth)
        typed = [first, *_take(lines, _goes_on_quoting)]
        inside = [_unquoted(line) for line in typed]
        if any(_CALLOUT.match(line.lstrip("> ")) for line in inside):
            inside += _take(lines, lambda line: bool(line.strip()) and not _QUOTED.match(line))
            typed += inside[len(typed) :]
        read = self._read(deque(inside), secret=secret, depth=depth)
        if len(read) != len(inside):
            return _quoted(read)
        marks = (line.removesuffix(rest) for line, rest in zip(typed, inside, strict=True))
        return [mark + line for mark, line in zip(marks, read, strict=True)]

    def _callout(
        self, kind: str, title: str, inside: list[str], secret: bool, depth: int
    ) -> list[str]:
        title = title.strip()
        if _SECRET_WORDS & set(key_of(kind).split()) or _SECRET_TITLE.fullmatch(key_of(title)):
            self._hide("" if title == GMS_PART else title, inside, depth)
            return []
        return _quoted(self._read(_titled(title, inside), secret=secret, depth=depth))

    def _secret_section(self, lines: Lines) -> list[str]:
        heading = _HEADING.match(lines[0])
        if self._from_frayed or not (heading and _SECRET_TITLE.fullmatch(key_of(heading[2]))):
            return []
        section, fence = [lines.popleft()], None
        while lines:
            if not fence and (later := _HEADING.match(lines[0])) and later[1] <= heading[1]:
                break
            section.append(line := lines.popleft())
            fence = (None if closes(fence, line) else fence) if fence else FENCE.match(line)
        return section

    def _hide(self, title: str, inside: list[str], depth: int) -> None:
        if any(map(str.strip, inside)) or not _SECRET_TITLE.fullmatch(key_of(title)):
            read = self._read(_titled(title, inside), secret=True, depth=depth)
            self._secrets.append(_joined(read))

    def _prose(self, line: str, secret: bool) -> list[str]:
        """Nothing, if comments or marks were all that the line had."""
        outside, place = [], 0
        in_a_comment = self._comment_ends is not None
        if in_a_comment:
            self._comment.append("\n")
            place = self._read_comment(line, 0)
        while not self._comment_ends and (found := _OPENS_A_COMMENT.search(line, place)):
            if found["comment"]:
                outside.append(line[place : found.start()])
                tag = re.compile(rf"</?{found['tag']}\b[^<>]*>", re.IGNORECASE)
                self._comment_ends, self._open_tags = _ENDS.get(found[0], tag), 1
                place = self._read_comment(line, found.end())
            else:
                outside.append(line[place : found.end()])
                place = found.end()
        converted = self._convert("".join(outside) + line[place:], secret)
        return [converted] if converted.strip() or not (line.strip() or in_a_comment) else []

    def _read_comment(self, line: str, start: int) -> int:
        """Gives the place at which the line goes on."""
        assert self._comment_ends
        for mark in self._comment_ends.finditer(line, start):
            self._open_tags += 1 if re.match(r"<\w", mark[0]) else -1
            if not self._open_tags:
                self._comment.append(line[start : mark.start()])
                self._end_comment()
                return mark.end()
        self._comment.append(line[start:])
        return len(line)

    def _end_comment(self) -> None:
        lines = "".join(self._comment).strip().split("\n")
        self._secrets.append(_joined([self._convert(line, True) for line in lines]))
        self._comment, self._comment_ends = [], None


def closes(fence: re.Match[str], line: str) -> bool:
    marks = line.strip()
    return marks.startswith(fence["marks"]) and not marks.strip(fence["marks"][0])


def _take(lines: Lines, wanted: Callable[[str], bool]) -> list[str]:
    taken = []
    while lines and wanted(lines[0]):
        taken.append(lines.popleft())
    return taken


def _goes_on_quoting(line: str) -> bool:
    return bool(_QUOTED.match(line)) and not _CALLOUT.match(_unquoted(line))


def _unquoted(line: str) -> str:
    return line[mark.end() :] if (mark := _QUOTED.match(line)) else line


def _quoted(lines: list[str]) -> list[str]:
    text = _joined(lines)
    return [f"> {line}".rstrip() for line in text.split("\n")] if text else []


def _titled(title: str, lines: list[str]) -> Lines:
    return deque([f"**{title.strip('*')}**", *lines] if title else lines)


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).rstrip().lstrip("\n")


def _drop_emptied_heading(kept: list[str], coming: Lines) -> None:
    _take(coming, lambda line: not line.strip())
    while kept and not kept[-1].strip():
        kept.pop()
    if kept and (heading := _HEADING.match(kept[-1])):
        later = _HEADING.match(coming[0]) if coming else heading
        if later and later[1] <= heading[1]:
            kept.pop()
    kept.append("")
