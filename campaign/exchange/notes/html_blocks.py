"""HTML's paragraphs, headings, lists and tables, as Markdown."""

import html
import re

from markdownify import ATX, markdownify

from campaign.exchange.notes.secret_titles import is_secret

_BLOCKS = "blockquote|div|h[1-6]|hr|li|ol|p|pre|section|table|tbody|td|th|thead|tr|ul"
_BOXES = "aside|center|details|figcaption|figure|summary"
_LITERAL = r"`[^`\n]+`|\\<"
_ATTRIBUTES = r"(?P<attributes>\s[^<>]{0,2000}|/)?>"
_BLOCK = re.compile(rf"{_LITERAL}|</?(?P<tag>{_BLOCKS}|{_BOXES}){_ATTRIBUTES}", re.IGNORECASE)
# Pictures and all other tags are left for `Marks`, as they are outside a block.
_PIECE = re.compile(
    rf"{_LITERAL}|<(?P<closing>/?)(?P<tag>{_BLOCKS}|{_BOXES}|a|b|br|code|del|em|i|s|strong)"
    rf"{_ATTRIBUTES}|[<&]",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"""\shref=(?:"[^"]*"|'[^']*')""", re.IGNORECASE)
_FOLDED = re.compile(
    rf"{_LITERAL}|<details\b(?P<rest>[^<>]{{0,400}}>\s*+<summary\b[^<>]{{0,500}}>\s*+"
    r"(?P<title>.{0,300}?)(?:</summary>|$))",
    re.IGNORECASE | re.MULTILINE,
)
_MOST_TAGS = 10_000
_LONGEST = 200_000


def has_blocks(text: str) -> bool:
    return "<" in text and any(each["tag"] for each in _BLOCK.finditer(text))


def with_secrets_marked(text: str) -> str:
    """A `<details>` whose summary is a secret title becomes `<details secret>`."""

    def marked(found: re.Match[str]) -> str:
        return f"<details secret{found['rest']}" if is_secret(found["title"] or "") else found[0]

    return _FOLDED.sub(marked, text) if "<" in text else text


def as_markdown(text: str) -> str | None:
    """None if it is too large or too deep. Attributes are lost, so take the secrets out first."""
    if len(text) > _LONGEST or text.count("<") > _MOST_TAGS:
        return None
    try:
        converted = markdownify(
            _PIECE.sub(_simplified, text),
            heading_style=ATX,
            bullets="-",
            escape_asterisks=False,
            escape_underscores=False,
            table_infer_header=True,
        )
    except RecursionError:
        return None
    # Words that now happen to spell a tag must not be converted again.
    return _BLOCK.sub(lambda each: f"\\{each[0]}" if each["tag"] else each[0], converted).strip()


def _simplified(piece: re.Match[str]) -> str:
    if not piece["tag"]:
        return html.escape(piece[0])
    tag = "div" if re.fullmatch(_BOXES, piece["tag"], re.IGNORECASE) else piece["tag"]
    return f"<{piece['closing']}{tag}{''.join(_ADDRESS.findall(piece['attributes'] or ''))}>"
