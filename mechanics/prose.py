"""Telling facts about one character as a passage: their name first, and pronouns after it.

    "{They:turn} on {bond}, and {verb:regret} it. {Their} hands shake."

reads "Akra turns on Mara, and regrets it. Her hands shake." Once Akra has been named it opens "She
turns", or "They turn". `{them}` and `{themself}` work alike, and `{name}` is always the name.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Self

from mechanics.wording import listed

PRONOUNS_LIMIT = 40


class Pronouns(NamedTuple):
    they: str
    them: str
    their: str
    themself: str


_THEY = Pronouns("they", "them", "their", "themself")
_SEVERAL = _THEY._replace(themself="themselves")
_USUAL = {
    each.they: each
    for each in (
        _THEY,
        Pronouns("she", "her", "her", "herself"),
        Pronouns("he", "him", "his", "himself"),
        Pronouns("it", "it", "its", "itself"),
    )
}
_SOMEONES = re.compile(r"(?:Her|His|Their) [a-z]")
_IRREGULAR = {"are": "is", "were": "was", "have": "has", "cannot": "cannot"}


def pronouns_from(typed: str) -> Pronouns | None:
    """Pronouns from "she/her" or "xe/xem/xyr". None if that says too little: the name is used."""
    forms = re.findall(r"[^\W\d_]+", typed.lower())
    if not forms or forms[0] == "any":
        return _THEY
    if forms[0] in _USUAL:
        return _USUAL[forms[0]]
    if len(forms) < 3 or typed.count("/") < 2:
        return None
    they, them, their, *more = forms
    return Pronouns(they, them, their, next((f for f in more if f.endswith("self")), f"{them}self"))


class Narrator:
    """One passage about one character. It remembers whether they have been named."""

    def __init__(self, name: str, pronouns: str = "", *, in_english: bool = True) -> None:
        """In another language, the name stands in for English pronouns."""
        forms = pronouns_from(pronouns)
        self.character, self.themself = name, (forms or _THEY).themself
        self.pronouns = forms if in_english or forms not in _USUAL.values() else None
        self.named = self.plural = False

    @classmethod
    def of_several(cls, names: Iterable[str]) -> Self:
        narrator = cls(listed(names))
        narrator.pronouns, narrator.themself = _SEVERAL, _SEVERAL.themself
        return narrator

    def say(self, wording: str, data: Mapping[str, Any]) -> str:
        return wording.format_map(_Words(self, data))

    def tell(self, wording: str, data: Mapping[str, Any]) -> str:
        """As `say`, for a story, in which “Her sister” has no capital in mid-sentence."""
        said = self.say(wording, data)
        for name in (e for e in data.values() if isinstance(e, str) and _SOMEONES.match(e)):
            said = re.sub(rf"(?<=[\w,;] ){name[0]}(?={re.escape(name[1:])})", name[0].lower(), said)
        return said

    def name(self) -> str:
        self.named, self.plural = True, self.pronouns is _SEVERAL
        return self.character

    def pronoun(self, form: str) -> str:
        """`form` is a field of `Pronouns`, with a capital at the start of a sentence."""
        case = form.lower()
        if case == "themself":
            word = self.themself
        elif self.named and self.pronouns:
            word = getattr(self.pronouns, case)
            self.plural = self.pronouns in (_THEY, _SEVERAL) if case == "they" else self.plural
        else:
            return f"{self.name()}'s" if case == "their" else self.name()
        return word if form == case else word.capitalize()

    def agreeing(self, verb: str) -> str:
        """The verb as it follows "they", made to agree with the latest subject."""
        if self.plural:
            return verb
        if verb in _IRREGULAR:
            return _IRREGULAR[verb]
        if verb.endswith("y") and verb[-2:-1] not in "aeiou":
            return f"{verb[:-1]}ies"
        return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


class _Field(NamedTuple):
    """A field of a wording, which `str.format` hands what follows its colon."""

    words: Callable[[str], str]

    def __format__(self, verb: str) -> str:
        return self.words(verb)


class _Words(dict[str, Any]):
    def __init__(self, narrator: Narrator, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.narrator = narrator

    def __missing__(self, key: str) -> object:
        narrator = self.narrator
        if key == "name":
            return narrator.name()
        if key == "verb":
            return _Field(narrator.agreeing)
        if key.lower() not in Pronouns._fields:
            raise KeyError(key)
        subject = narrator.pronoun(key)
        return _Field(lambda verb: f"{subject} {narrator.agreeing(verb)}" if verb else subject)
