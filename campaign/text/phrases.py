"""Finding a word or a phrase in a text, in the singular or the plural."""

import re

from campaign.text.searching import fold

_SEPARATOR = re.compile(r"[,;\n，、；،]")
_ARTICLE = re.compile(r"^(?:the|an?) ")
# Only Latin letters end a word: other scripts have no spaces, or add endings that are not known.
_WHOLE = "(?<![a-z0-9])(?:{})(?![a-z0-9])"
_ENDINGS = (
    *((each, f"{each}es") for each in ("ch", "sh", "ss", "x")),
    *(("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("child", "children")),
)
_SHORTEST_SINGULAR = 3


def phrases_in(listed: str) -> list[str]:
    return [each.strip() for each in _SEPARATOR.split(listed) if fold(each)]


def pattern_of(phrases: list[str]) -> re.Pattern[str]:
    """It finds any of them in a folded text."""
    spellings = {form for each in phrases for form in _forms(_ARTICLE.sub("", fold(each)))}
    return re.compile(_WHOLE.format("|".join(map(re.escape, sorted(spellings))) or "(?!)"))


def _forms(phrase: str) -> set[str]:
    if not phrase:
        return set()
    forms = {phrase, f"{phrase}s"}
    for singular, plural in _ENDINGS:
        if phrase.endswith(singular):
            forms.add(phrase.removesuffix(singular) + plural)
        if phrase.endswith(plural):
            forms.add(phrase.removesuffix(plural) + singular)
    if phrase.endswith("s") and not phrase.endswith("ss") and len(phrase) > _SHORTEST_SINGULAR:
        forms.add(phrase[:-1])
    return forms
