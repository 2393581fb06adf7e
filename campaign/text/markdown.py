"""People's Markdown as HTML that is also XHTML.

Every word that was typed is shown, and the HTML is never more than `MOST_GROWTH` times as long as
the text, beyond a little for the shortest. Where CommonMark would break either promise, the marks
are left as they were typed. The exception is a `[[link|with other words]]`, which shows only those.
"""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.text.wiki_links import LINK, as_labels, label_of

LINK_MARK = '<span data-link="'
MOST_GROWTH = 12
ALLOWANCE = 500
_DEEPEST = 20

# Anything else in brackets, as in "[Mara](deceased)", is a remark.
_ADDRESS = re.compile(r"https?://|mailto:|/", re.IGNORECASE)
# As in 2*3, 2**8 and d***ed. Scripts without spaces have no other place for emphasis.
_STARS_IN_A_WORD = re.compile(r"(?<=[A-Za-z\d)])(\*|\*{3,})(?=[A-Za-z\d(])|(?<=\d)\*\*(?=\d)")
# The content security policy forbids `style`.
_ALIGNMENTS = {"text-align:center": "text-center", "text-align:right": "text-end"}


def render(text: str, *, top_heading: int = 3, marks_links: bool = False) -> str:
    """`top_heading` is the level of the text's own headings, which rank below its page's.

    A `[[link]]` is only its label, or with `marks_links` a span that begins with `LINK_MARK`.
    """
    tokens = _parser.parse(text, {"marks_links": marks_links})
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # The parser drops what is deeper.
        return _as_typed(text)
    _rank_headings(tokens, top_heading)
    for token in tokens:
        _adjust(token)
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return html if len(html) <= MOST_GROWTH * len(text) + ALLOWANCE else _as_typed(text)


def _as_typed(text: str) -> str:
    lines = "<br />".join(map(escape, as_labels(text).splitlines()))
    return f'<p dir="auto">{lines}</p>\n'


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


def _link_by_name(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent:
        html = escape(label_of(link))
        if state.env["marks_links"] and not state.linkLevel:
            html = f'{LINK_MARK}{escape(link["name"].strip())}">{html}</span>'
        state.push("html_inline", "", 0).content = html
    state.pos = link.end()
    return True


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
    return not columns / 2 <= _count_cells(state, line) <= columns


def _count_cells(state: StateBlock, line: int) -> int:
    cells = escapedSplit(getLine(state, line).strip())
    return len(cells) - (cells[0] == "") - (cells[-1] == "")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))


_parser = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": _DEEPEST})
_parser.enable(["strikethrough", "table"])
# An image would let one member track another's browser. A reference swallows the line that defines
# it, and repeats its address at every use. An entity swallows the word in "&copy;".
_parser.disable(["image", "reference", "entity"])
_parser.inline.ruler.before("emphasis", "stars_in_a_word", _stars_in_a_word)
_parser.inline.ruler.before("link", "link_by_name", _link_by_name)
_parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
# A table asks the rules that can end a quotation whether each line ends it too.
_parser.block.ruler.after("table", "misfit_row", _row_that_does_not_fit, {"alt": ["blockquote"]})
