"""Parting a note's lines into those for its readers and those for the GM alone."""

import re
from collections import deque
from collections.abc import Callable
from itertools import takewhile

from campaign.exchange.notes import html_blocks
from campaign.exchange.notes.remarks import Cause
from campaign.exchange.notes.secret_titles import (
    ROLES,
    SHARED,
    has_secret_label,
    is_only_a_label,
    is_secret,
    is_secret_kind,
    secret_title_at,
)
from campaign.text.sections import FENCE, Title, closes, title_at

GMS_PART = "GM's part"
"""The title of the callout in which a download has it."""

_QUOTED = re.compile(r"[ \t]*> ?")
_CALLOUT = re.compile(r"[ \t]*(?:[-*+] +> *|\d+\. +> *)?\[!(?P<type>[^\[\]]*)\][+-]?(?P<title>.*)")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_SETTING = re.compile(r"(title|collapse|icon|color):(.*)")
_HTML_HEADING = re.compile(r"\s*<h([1-6])\b", re.IGNORECASE)
_AWAITS_A_SUMMARY = re.compile(r"<details\b[^<>]*>\s*$", re.IGNORECASE)
_QUERIES = {"dataview", "dataviewjs", "query", "tasks", "base", "button", "meta-bind-button"}
_PLUG_INS = {"statblock", "leaflet", "encounter", "encounter-table", "mermaid", "timeline"}
_PLUG_INS |= {"chronos", "calendarium", "chart", "compressed-json", "meta-bind", "zoommap"}
_OPENS_A_COMMENT = re.compile(
    r"\\(?:%%|<)|`[^`\n]+`|(?P<comment>%%|<!--|<(?P<tag>\w{1,20}+)\b[^<>]{0,500}?"
    rf"""\b(?:secret|hidden|spoiler|display: ?none|(?:{ROLES})-only"""
    rf"""|class=["']?(?:[\w-]+ )*?(?:{ROLES})s?(?:_?(?:only|notes?))?)\b[^<>]{{0,500}}>)""",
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
            elif not secret and (title := secret_title_at(lines[0], _following(lines))):
                self._hide(title.words, _section(title, lines), depth + 1)
            elif not secret and has_secret_label(lines[0]):
                self._hide("", [lines.popleft(), *_take(lines, _goes_on_a_paragraph)], depth + 1)
            elif html_blocks.has_blocks(lines[0]) and not lines[0].lstrip().startswith("|"):
                lines.extendleft(reversed(self._html(lines)))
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
        elif (language in _PLUG_INS or is_secret_kind(language)) and not secret:
            self._remark(Cause.PLUG_IN, language)
            self._secrets.append(_joined(block))
        else:
            # A download takes code in a quotation for prose, and may have marked it.
            kept += [line.removesuffix(SHARED) for line in block] if depth > 1 else block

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
        if is_secret_kind(kind) or is_secret(title):
            self._hide("" if title == GMS_PART else title, inside, depth)
            return []
        return _quoted(self._read(_titled(title, inside), secret=secret, depth=depth))

    def _html(self, lines: Lines) -> list[str]:
        """Takes a run of HTML, and gives Markdown that is still to be read."""
        run = [lines.popleft(), *_take(lines, _goes_on_in_html)]
        if _AWAITS_A_SUMMARY.search(run[-1]):
            run += _take(lines, lambda line: not line.strip()) + _take(lines, _goes_on_in_html)
        shared = self._uncommented("\n".join(run))
        if self._comment_ends:  # It runs on past these lines, which must not be read as its own.
            lines.extendleft(reversed(self._rest_of_comment(lines)))
        converted = html_blocks.as_markdown(shared)
        if converted is None:
            self._remark(Cause.TANGLED_HTML, "")
            self._secrets.append(shared)
        return (converted or "").split("\n")

    def _rest_of_comment(self, lines: Lines) -> list[str]:
        """Takes its lines, and gives what follows it on the last of them."""
        after = []
        while lines and self._comment_ends:
            after.append(self._uncommented(lines.popleft()))
        self._end_comment()
        return list(filter(None, after))

    def _hide(self, title: str, inside: list[str], depth: int) -> None:
        if any(map(str.strip, inside)) or not is_only_a_label(title):
            read = self._read(_titled(title, inside), secret=True, depth=depth)
            self._secrets.append(_joined(read))

    def _prose(self, line: str, secret: bool) -> list[str]:
        """Nothing, if comments or marks were all that the line had."""
        in_a_comment = self._comment_ends is not None
        converted = self._convert(self._uncommented(line.removesuffix(SHARED)), secret)
        return [converted] if converted.strip() or not (line.strip() or in_a_comment) else []

    def _uncommented(self, line: str) -> str:
        """Comments, and HTML that is marked as secret, go to the GM's part."""
        line, outside, place = html_blocks.with_secrets_marked(line), [], 0
        if self._comment_ends:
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
        return "".join(outside) + line[place:]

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
        comment = "".join(self._comment).strip()
        if html_blocks.has_blocks(comment):
            comment = html_blocks.as_markdown(comment) or comment
        lines = comment.split("\n")
        self._secrets.append(_joined([self._convert(line, True) for line in lines]))
        self._comment, self._comment_ends = [], None


def _following(lines: Lines) -> str:
    return lines[1] if len(lines) > 1 else ""


def _section(title: Title, lines: Lines) -> list[str]:
    """Takes the title and all up to the next of its rank, and gives what was under it."""
    for _ in range(title.lines):
        lines.popleft()
    section, fence = [], None
    while lines and (fence or not _ends_a_section(title, lines)):
        section.append(line := lines.popleft())
        fence = (None if closes(fence, line) else fence) if fence else FENCE.match(line)
    return section


def _ends_a_section(title: Title, lines: Lines) -> bool:
    if tag := _HTML_HEADING.match(lines[0]):
        return int(tag[1]) <= title.level
    later = title_at(lines[0], _following(lines))
    # Under a # heading, a line above dashes is more often the last of its text, and a rule.
    return later is not None and later.level <= title.level and later.lines <= title.lines


def _goes_on_in_html(line: str) -> bool:
    return bool(line.strip()) and not any(each.match(line) for each in (FENCE, _QUOTED, _HEADING))


def _goes_on_a_paragraph(line: str) -> bool:
    return _goes_on_in_html(line) and not line.startswith(("- ", "* ", "**"))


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
