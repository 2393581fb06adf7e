"""The titles under which people keep what is for the GM alone, in any game's word for a GM."""

import re
from unicodedata import normalize

from campaign.text.sections import Title, title_at

SHARED = " %%not secret%%"
"""A download puts this after such a title where it stands in a page's text."""

_ONLY_A_GM = "gm|dm|game ?master|dungeon ?master"
ROLES = f"{_ONLY_A_GM}|keeper|handler|warden|referee|story ?teller"
_ROLE = f"(?:{ROLES})s?"
_THEIRS = (
    "only|eyes|notes?|secrets?|info|information|section|part|background|briefing|advice|tips?|"
    "guidance|knowledge|material|stuff|summary|overview|reference|details"
)
# A keeper or a warden may be someone in the story, so those words need another beside them.
_SECRET_CLAUSE = re.compile(
    rf"\b(?:{_ONLY_A_GM})s?\b|\b{_ROLE} ?(?:{_THEIRS})\b|^{_ROLE}$"
    rf"|(?:\bfor|\b(?:{_THEIRS}) to) (?:the )?{_ROLE}$"
    r"|^(?:secrets|spoilers?)\b|\b(?:secrets?|spoilers?)$|\bnot for (?:the )?players\b"
)
_SECRET_KIND = re.compile(rf"\b(?:secrets?|spoilers?|hidden|private|{_ROLE}(?:{_THEIRS})?)\b")
_BETWEEN_CLAUSES = re.compile(r"[()\[\]{}:;,|/&–—]|\s-+\s|\band\b")
_NOT_READ = re.compile(r"<[^<>]*>|&#?\w+;|['’‘ʼ]|(?<=\b[gd])\.(?=m\b)")
_LABEL = re.compile(r"\W{0,10}?(\*\*|__|\*|_)(?P<label>[^*_:]{1,80})(?::\1|\1:)\s*\S")
_LONGEST = 300


def is_secret(title: str) -> bool:
    """Emoji, numbers, emphasis and HTML around the words make no difference."""
    plain = _NOT_READ.sub("", title[:_LONGEST].replace("&nbsp;", " ").casefold())
    return any(_SECRET_CLAUSE.search(_words(each)) for each in _BETWEEN_CLAUSES.split(plain))


def is_only_a_label(title: str) -> bool:
    """Whether the title says nothing itself, and so can go if nothing is under it."""
    return bool(re.fullmatch(rf"(?:{_ROLE} ?)?(?:{_THEIRS}|spoilers?)?", _words(title)))


def is_secret_kind(kind: str) -> bool:
    """Whether a callout's kind marks it as the GM's, as in `> [!handler]`."""
    return bool(_SECRET_KIND.search(_words(kind)))


def secret_title_at(line: str, following: str) -> Title | None:
    title = None if line.endswith(SHARED) else title_at(line, following)
    return title if title and is_secret(title.words) else None


def has_secret_label(line: str) -> bool:
    """Whether the line starts like `**GM note:** she lies`. `**Warden:** Hask` does not."""
    found = None if line.endswith(SHARED) else _LABEL.match(line)
    return bool(
        found and is_secret(found["label"]) and not re.fullmatch(_ROLE, _words(found["label"]))
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", normalize("NFKC", text).casefold()))
