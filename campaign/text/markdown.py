"""People's Markdown as HTML that is also XHTML.

Every word that was typed is shown, and the HTML is never more than `MOST_GROWTH` times as long as
the text, beyond a little for the shortest. Where CommonMark would break either promise, the marks
are left as they were typed. The exception is a `[[link|with other words]]`, which shows only those.
Parsing is bounded too: a text with far more marks than words is shown as it was typed.
"""

import re
from collections.abc import Sequence
from html import escape, unescape
from urllib.parse import quote
from zlib import crc32

from django.utils.html import strip_tags
from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from campaign.text.wiki_links import as_labels, label_of, links_in, spliced

LINK_MARK = '<span data-link="'
FOOTNOTE_MARK = re.compile(r'(?<= id=")(?=note-)|(?<= href="#)(?=note-)')
"""Where a footnote's id begins. Nobody can type it, as their quotes are escaped."""
MOST_GROWTH = 12
ALLOWANCE = 500
_DEEPEST = 20
_FREE_STEPS = 1000
_LETTERS_FOR_A_STEP = 4

# While a text is parsed, each link is its number between two of Unicode's noncharacters.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_STAND_IN = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_ANCHOR_OR_STAND_IN = re.compile(rf"(?s:<a .*?</a>)|{_STAND_IN.pattern}")
_IMAGE_SIGN = re.compile(r"(?<!\w)!(?=\[[^\[\]\n]{0,200}\]\(https?://)")
_FOOTNOTE_SIGN = re.compile(r"\[\^([^\s\[\]]+)\]")
_FILLED_CELL = re.compile(r"[^|\s][^|]*")
_TASK = re.compile(r"\[([ xX])\] ")
_TO_DO = '<span role="img" aria-label="To do">☐</span> '
_DONE = '<span role="img" aria-label="Done">☑\ufe0e</span> '

# Anything else in brackets, as in "[Mara](deceased)", is a remark.
_ADDRESS = re.compile(r"https?://|mailto:|/", re.IGNORECASE)
# As in 2*3, 2**8 and d***ed. Scripts without spaces have no other place for emphasis.
_STARS_IN_A_WORD = re.compile(r"(?<=[A-Za-z\d)])(\*|\*{3,})(?=[A-Za-z\d(])|(?<=\d)\*\*(?=\d)")
# The content security policy forbids `style`.
_ALIGNMENTS = {"text-align:center": "text-center", "text-align:right": "text-end"}


class _TooIntricate(Exception):
    pass


def render(text: str, *, top_heading: int = 3, marks_links: bool = False) -> str:
    """`top_heading` is the level of the text's own headings, which rank below its page's.

    A `[[link]]` is only its label, or with `marks_links` a span that begins with `LINK_MARK`.
    The parser is never handed a link's name, so no Markdown around it can show that.
    """
    text = text.replace(_OPEN, "\ufffd")
    links = links_in(text)
    bare = spliced(text, {link.span(): f"{_OPEN}{n}{_CLOSE}" for n, link in enumerate(links)})
    # A page's text and its GM's part are two texts of one row.
    notes = f"note-{crc32(as_labels(text).encode(errors='replace')):x}-{top_heading}"
    try:
        html = _with_links(_parsed(bare, top_heading, notes * marks_links), links, marks_links)
        if len(html) <= MOST_GROWTH * len(text) + ALLOWANCE:
            return html
    except _TooIntricate:
        pass
    lines = "<br />".join(map(escape, bare.splitlines()))
    return _with_links(f'<p dir="auto">{lines}</p>\n', links, marks_links)


def without_marks(text: str) -> str:
    """Its words as plain text."""
    return unescape(strip_tags(render(text)))


def _parsed(text: str, top_heading: int, notes: str) -> str:
    tokens = _parser.parse(text, {"steps": _FREE_STEPS + len(text) // _LETTERS_FOR_A_STEP})
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # The parser drops what is deeper.
        raise _TooIntricate
    _rank_headings(tokens, top_heading)
    _draw_tasks(tokens)
    _draw_footnotes(tokens, notes)
    for token in tokens:
        _adjust(token)
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return html


def _with_links(html: str, links: Sequence[re.Match[str]], marked: bool) -> str:
    def label(stand_in: re.Match[str]) -> str:
        return escape(label_of(links[int(stand_in[1])]))

    def drawn(found: re.Match[str]) -> str:
        if not (marked and found[1]):
            return _STAND_IN.sub(label, found[0])
        name = links[int(found[1])]["name"].strip()
        return f'{LINK_MARK}{escape(name)}">{label(found)}</span>'

    return _ANCHOR_OR_STAND_IN.sub(drawn, html) if links else html


def _draw_tasks(tokens: Sequence[Token]) -> None:
    for item, paragraph, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (item.type, paragraph.type) == ("list_item_open", "paragraph_open") and inline.children:
            first = inline.children[0]
            if (task := _TASK.match(inline.content)) and first.content.startswith(task[0]):
                first.content = first.content.removeprefix(task[0])
                inline.children.insert(0, _html(_TO_DO if task[1] == " " else _DONE))


def _draw_footnotes(tokens: Sequence[Token], prefix: str) -> None:
    """Each stays where it was typed, under its own label. Without a prefix, none has an id."""
    ids: dict[str, str] = {}
    for token in tokens:
        if token.type == "footnote_reference_open":
            label, id = token.meta["label"], ""
            if prefix and label not in ids:
                ids[label] = f"{prefix}-{len(ids)}"
                id = f' id="{ids[label]}"'
            _become(token, f'<div class="footnote" dir="auto"{id}><sup>{escape(label)}</sup>')
        elif token.type == "footnote_reference_close":
            _become(token, "</div>\n")
    for token in (child for parent in tokens for child in parent.children or []):
        if token.type == "footnote_ref":
            label = token.meta["label"]
            words = (
                f'<a href="#{ids[label]}">{escape(label)}</a>' if label in ids else escape(label)
            )
            _become(token, f"<sup>{words}</sup>")


def _html(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _become(token: Token, html: str) -> None:
    token.type, token.content = "html_inline", html


def _rank_headings(tokens: Sequence[Token], top: int) -> None:
    """No level is skipped, however many # were typed."""
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(top + len(above) - 1, 6)}"


def _adjust(token: Token) -> None:
    if token.level == 0 and token.nesting == 1:
        token.attrSet("dir", "auto")
    if alignment := _ALIGNMENTS.get(str(token.attrs.pop("style", ""))):
        token.attrSet("class", alignment)
    match token.type:
        case "table_open":  # A wide one scrolls, which a keyboard must be able to do.
            token.attrSet("tabindex", 0)
        case "list_item_open" if token.info:  # A browser would number them afresh.
            token.attrSet("value", token.info)
        case "fence" if token.info.strip():
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
        case "inline":
            token.children = _with_links_spelled_out(token.children or [])


def _with_links_spelled_out(tokens: Sequence[Token]) -> list[Token]:
    """A link's title follows it, and a link with no words shows its address."""
    shown: list[Token] = []
    titles = []
    for token in tokens:
        if token.type == "link_close" and shown[-1].type == "link_open":
            shown.append(Token("text", "", 0, content=str(shown[-1].attrs["href"])))
        shown.append(token)
        if token.type == "link_open":
            titles.append(token.attrs.pop("title", ""))
        elif token.type == "link_close" and (title := titles.pop()):
            shown.append(Token("text", "", 0, content=f" ({title})"))
    return shown


def _stars_in_a_word(state: StateInline, silent: bool) -> bool:
    stars = _STARS_IN_A_WORD.match(state.src, state.pos, state.posMax)
    if stars:
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)


def _image_sign(state: StateInline, silent: bool) -> bool:
    """An image is drawn as a link, so the `!` before it goes."""
    if sign := _IMAGE_SIGN.match(state.src, state.pos, state.posMax):
        state.pos = sign.end()
    return bool(sign)


def _footnote_sign(state: StateInline, silent: bool) -> bool:
    """The plugin's own rule reads to the end of the line from every `[^`."""
    sign = _FOOTNOTE_SIGN.match(state.src, state.pos, state.posMax)
    if not sign or f":{sign[1]}" not in state.env.get("footnotes", {}).get("refs", ()):
        return False
    if not silent:
        state.push("footnote_ref", "", 0).meta = {"label": sign[1]}
    state.pos = sign.end()
    return True


def _count_a_step(state: StateBlock | StateInline, *place: object) -> bool:
    """The first rule to be tried on each line and at each mark. It matches nothing."""
    state.env["steps"] -= 1
    if state.env["steps"] < 0:
        raise _TooIntricate
    return False


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    starts = rules_block.table(state, start, end, True)
    if silent or not starts:
        return starts
    state.env["columns"] = _count_cells(state, start)
    return rules_block.table(state, start, end, False)


def _row_that_does_not_fit(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """It ends its table, which would drop spare cells, and make up any number of missing ones."""
    if not silent or state.parentType != "table":
        return False
    columns = state.env["columns"]
    # Empty cells are work too, and no inline rule counts them.
    state.env["steps"] -= max(0, columns - len(_FILLED_CELL.findall(getLine(state, line))))
    return not columns / 2 <= _count_cells(state, line) <= columns


def _count_cells(state: StateBlock, line: int) -> int:
    cells = escapedSplit(getLine(state, line).strip())
    return len(cells) - (cells[0] == "") - (cells[-1] == "")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url)) and quote(_OPEN) not in url


_parser = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": _DEEPEST})
_parser.enable(["strikethrough", "table"])
# An image would let one member track another's browser. A reference swallows the line that defines
# it, and repeats its address at every use. An entity swallows the word in "&copy;".
_parser.disable(["image", "reference", "entity"])
_parser.inline.ruler.before("emphasis", "stars_in_a_word", _stars_in_a_word)
_parser.inline.ruler.before("link", "image_sign", _image_sign)
_parser.inline.ruler.before("link", "footnote", _footnote_sign)
_parser.block.ruler.before("reference", "footnote", footnote_def, {"alt": ["paragraph"]})
_parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
# A table asks the rules that can end a quotation whether each line ends it too.
_parser.block.ruler.after("table", "misfit_row", _row_that_does_not_fit, {"alt": ["blockquote"]})
_parser.inline.ruler.before("text", "count", _count_a_step)
_parser.block.ruler.before("table", "count", _count_a_step, {"alt": ["paragraph", "blockquote"]})
