"""Obsidian's marks within a line, as Frayed writes them: links, embeds, HTML and highlights."""

import html
import re
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from django.utils.text import Truncator

from campaign.exchange.notes.catalogue import Catalogue, stem_of
from campaign.exchange.notes.front_matter import Properties
from campaign.exchange.notes.notes import Heading
from campaign.exchange.notes.remarks import Cause, Remarks
from campaign.exchange.notes.titles import is_slug
from campaign.exchange.notes.vaults import NOTE_ENDINGS, PICTURE_ENDINGS
from campaign.models.page_pictures import CAPTION_LIMIT
from campaign.text.wiki_links import key_of, link_to

_TAGS = (
    "a|abbr|aside|b|big|blockquote|br|center|cite|code|del|details|div|em|figcaption|figure|font|"
    "h[1-6]|hr|i|iframe|img|ins|kbd|li|mark|ol|p|pre|s|script|section|small|span|strong|style|"
    "sub|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)
_TAG_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "td": " ", "th": " ", "li": " "}
# What only Obsidian gives a meaning. A backslash before it keeps it as it is typed.
OBSIDIANS_OWN = (
    r"%%|==|<(?=\\*[\w/!])|!(?=\\*\[)|\[(?=\\*!)|(?<!\[)\^(?=\w)|&(?=#?\w+;)"
    r"|\](?=\((?!https?:|mailto:))"
)
CODE = r"`[^`]+`"

_MARK = re.compile(
    rf"(?P<code>{CODE})|\\(?P<literal>{OBSIDIANS_OWN})|\\\["
    r"|(?P<embed>!)?(?:\[\[(?P<target>[^\[\]|]{1,500}?)(?:\\?\|(?P<label>[^\[\]]{0,500}))?\]\]"
    r"|\[(?P<words>[^\[\]]{0,500})(?<!\\)\]\((?P<address>(?:[^()]|\([^()]{0,200}\)){1,1000}+)\))"
    rf"|</?(?P<tag>(?i:{_TAGS}))(?P<attributes>\s[^<>]{{0,2000}}|/)?>"
    r"|==(?P<highlight>[^=\s][^=]{0,1000})==|(?:^| )\^(?P<block>[\w-]+)$|(?P<entity>&#?\w{1,30};)"
)
_ADDRESS_IN_A_TAG = re.compile(r"""\b(?:src|href)=["']([^"']+)""")
_ELSEWHERE = re.compile(r"[a-z][a-z+]{1,20}:(?! )", re.IGNORECASE)
_ATTACHMENT = re.compile(r"\.(pdf|csv|canvas|base|mp[34]|wav|ogg|m4a|webm|mov)$", re.IGNORECASE)
# Dataview's queries within a line, of which the commonest show one of the note's own properties.
_QUERY = re.compile(r"`(?:\$=|= *(?:this\b|\[\[|\w+\())")
_OWN_PROPERTY = re.compile(r"""`= *this(?:\.|\[["'])([\w .-]+?)(?:["']\])? *`""")
_LONGEST_PROPERTY = 300
# A row of links to the note's own headings, which a page does not have.
_CONTENTS = re.compile(r"(?:<span[^<>]*>)?(?:\[[^\[\]]+\]\(#[^()]+\)[ |·]*+){2,}+(?:</span>)?\s*")

# Obsidian takes a number there for a size, and Notion puts the file's name.
_NO_CAPTION = re.compile(
    r"[\dx ]*|untitled|image|left|right|cent(?:er|re)|.*\.\w{3,4}", re.IGNORECASE
)
_ALT = re.compile(r"""\balt=(["'])(.*?)\1""")
STAND_IN = re.compile("\ufdd2([0-9]{1,9})\ufdd3")
"""A picture's number, between two of Unicode's noncharacters."""


class Shown(NamedTuple):
    """A picture, as a note shows it."""

    target: str
    caption: str = ""
    gm_only: bool = False
    section: str = ""


class Marks:
    """Converts the lines of one note, and gathers the pictures that they show."""

    def __init__(
        self, note: Heading, properties: Properties, catalogue: Catalogue, remarks: Remarks
    ) -> None:
        self._properties = {key_of(key): values for key, values in properties.items()}
        self._properties["file name"] = [stem_of(note.path)]
        self._note, self._catalogue, self._remarks = note, catalogue, remarks
        self.pictures: list[Shown] = []
        self.leaves_stand_ins = False

    def remark(self, cause: Cause, detail: str = "") -> None:
        self._remarks.add(cause, self._note.path, detail)

    def convert(self, line: str, secret: bool) -> str:
        if _CONTENTS.fullmatch(line):
            return ""
        return _MARK.sub(lambda mark: self._converted(mark, secret), line)

    def _converted(self, mark: re.Match[str], secret: bool) -> str:
        if mark["code"] and _QUERY.match(mark[0]) and not self._note.page_id:
            return self._answer(mark[0], secret)
        if mark["target"]:
            return self._link(mark, mark["target"], mark["label"] or "", secret)
        if mark["address"]:
            return self._markdown_link(mark, secret)
        if mark["tag"]:
            return self._tag(mark, secret)
        if mark["highlight"]:
            return f"**{self.convert(mark['highlight'], secret)}**"
        if mark["entity"]:
            return html.unescape(mark[0])
        return "" if mark["block"] else mark["literal"] or mark[0]

    def _answer(self, query: str, secret: bool) -> str:
        asked = _OWN_PROPERTY.fullmatch(query)
        if not asked or (values := self._properties.get(key_of(asked[1]))) is None:
            self.remark(Cause.QUERY, query.strip("`"))
            return ""
        answer = ", ".join(values).replace("`", "")  # So that it holds no query of its own.
        return self.convert(Truncator(answer).chars(_LONGEST_PROPERTY), secret)

    def _markdown_link(self, mark: re.Match[str], secret: bool) -> str:
        address = mark["address"].partition(' "')[0].strip().strip("<>")
        if _ELSEWHERE.match(address):
            if mark["embed"]:
                self.remark(Cause.NO_PICTURE, address)
            return f"[{self.convert(mark['words'], secret)}]({mark['address']})"
        target = unquote(address).replace("\0", "")
        file = target.partition("#")[0]
        is_a_file = file.lower().endswith(NOTE_ENDINGS + PICTURE_ENDINGS) or _ATTACHMENT.search(
            file
        )
        if file and not is_a_file and not self._catalogue.find(file, self._note.path):
            return mark[0]  # A remark, as in "[Mara](deceased)".
        return self._link(mark, target, mark["words"], secret)

    def _link(self, mark: re.Match[str], target: str, label: str, secret: bool) -> str:
        file, _, section = (each.strip() for each in target.partition("#"))
        label = label.strip()
        if file.lower().endswith(PICTURE_ENDINGS):
            stand_in = self._picture(file, label, secret)
            return stand_in if mark["embed"] else stand_in + (label or stem_of(file))
        if not stem_of(file) or _ATTACHMENT.search(file):
            return label or stem_of(file) or section.lstrip("^")
        if mark["embed"]:
            self.remark(Cause.EMBED, file)
        name = written = stem_of(file)
        if note := self._catalogue.find(file, self._note.path):
            name = self._catalogue.name_for_links(note)
            if is_slug(written) and written == PurePosixPath(note.path).stem:
                written = note.name
            elif key_of(file) in map(key_of, note.names):  # A name may have a slash.
                written = file
        elif self._note.page_id or self._catalogue.knows(target):
            name = written = target.strip()
        elif not self._catalogue.knows(name):
            self.remark(Cause.NO_NOTE, name)
        return link_with(name, label or written, mark)

    def _picture(self, file: str, label: str, secret: bool) -> str:
        words = (" ".join(each.split()) for each in label.split("|"))
        caption = " ".join(each for each in words if not _NO_CAPTION.fullmatch(each))
        caption = re.sub(rf"\\({OBSIDIANS_OWN})", r"\1", caption)[:CAPTION_LIMIT]
        self.pictures.append(Shown(file, caption, secret))
        return f"\ufdd2{len(self.pictures) - 1}\ufdd3" if self.leaves_stand_ins else ""

    def _tag(self, mark: re.Match[str], secret: bool) -> str:
        tag, address = mark["tag"].lower(), _ADDRESS_IN_A_TAG.search(mark["attributes"] or "")
        if tag == "img" and address:
            alt = _ALT.search(mark["attributes"])
            return self._picture(unquote(address[1]), html.unescape(alt[2]) if alt else "", secret)
        if tag == "br":
            return " " if _in_a_table(mark) else "\n"
        if tag not in _TAG_MARKS:
            self.remark(Cause.HTML)
        return f"<{address[1]}> " if address and "://" in address[1] else _TAG_MARKS.get(tag, "")


def link_with(name: str, label: str, found: re.Match[str]) -> str:
    """A link to stand where `found` does."""
    if key_of(label) == key_of(name):
        return link_to(label)
    return labelled(link_to(name)[2:-2], label, found)


def labelled(target: str, label: str, found: re.Match[str]) -> str:
    bar = "\\|" if _in_a_table(found) else "|"
    return f"[[{target}{bar}{label.replace('[', '(').replace(']', ')')}]]"


def _in_a_table(found: re.Match[str]) -> bool:
    return "\\|" in found[0] or found.string[:40].lstrip("> ").startswith("|")
