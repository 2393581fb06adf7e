"""The text in a file, which people's programs do not always save as Unicode."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from math import inf

from charset_normalizer import from_bytes

from mechanics.errors import Refused

ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Western, Mac",
    "koi8_r": "Cyrillic, KOI8",
    "cp437": "Western, DOS",
    "cp850": "Western European, DOS",
    "cp852": "Central European, DOS",
    "cp866": "Cyrillic, DOS",
    "cp737": "Greek, DOS",
    "cp857": "Turkish, DOS",
    "cp862": "Hebrew, DOS",
    "cp720": "Arabic, DOS",
    "cp775": "Baltic, DOS",
}
"""Those that a preview offers. A command takes any that Python knows."""

# Windows names the files in a zip in a DOS encoding, and writes the text in them in another.
_TEXT_BESIDE_NAMES = {
    "cp437": "cp1252",
    "cp850": "cp1252",
    "cp852": "cp1250",
    "cp866": "cp1251",
    "cp737": "cp1253",
    "cp857": "cp1254",
    "cp862": "cp1255",
    "cp720": "cp1256",
    "cp775": "cp1257",
}
# Among all the encodings there are, a few names are too little to go by. The library gives a tie
# to the first by name, and one "ü" ties with one "ь". So that Western wins it, Cyrillic is entered
# as kz1048, which has the same Russian letters.
_OF_TEXT = {"cp1252": "cp1252", "kz1048": "cp1251"}
_OF_NAMES = {"cp437": "cp437", "cp866": "cp866"}
_NOT_ASCII = re.compile(rb"[^\n\r,;\t]{0,30}[\x80-\xff][^\n\r,;\t]{0,30}")
_EXAMPLES = 5


@dataclass(frozen=True)
class Doubt:
    """Words that were not Unicode, for the reader to check."""

    encoding: str
    examples: list[bytes]

    def read_as(self, encoding: str) -> list[str]:
        return [each.decode(encoding, "replace").strip() for each in self.examples]

    def __str__(self) -> str:
        return f"Not Unicode, so read as {self.encoding}: {', '.join(self.read_as(self.encoding))}."


class Decoder:
    """Decodes one upload. What is not Unicode is read as `chosen`, or else by a guess."""

    def __init__(self, chosen: str = "") -> None:
        try:
            b"a".decode(chosen or "ascii", "replace")
        except (LookupError, ValueError):
            raise Refused(f"No encoding is called “{chosen}”. Try one such as cp1251.") from None
        self._chosen = chosen
        self._has_zipped_names = False
        self.doubt: Doubt | None = None
        """About the first thing that was not Unicode."""

    def text(self, data: bytes, advice: str) -> str:
        """`advice` is for someone whose file is not text."""
        try:
            return data.decode(json.detect_encoding(data))
        except UnicodeError:
            encoding = self._chosen or _guess(data, _OF_TEXT)
        if not encoding:
            raise Refused(f"This is not a text file, or its encoding must be chosen. {advice}")
        if self._has_zipped_names:
            encoding = _TEXT_BESIDE_NAMES.get(encoding, encoding)
        return self._decoded(data, encoding)

    def zipped_names(self, names: list[bytes]) -> list[str]:
        """Those that a zip does not say are UTF-8, which from macOS and Info-ZIP they still are."""
        joined = b"\0".join(names)
        try:
            return joined.decode().split("\0") if names else []
        except UnicodeError:
            lines = b"\n".join(names)
        self._has_zipped_names = True
        encoding = self._chosen or _guess(lines, _OF_NAMES)
        self._note(lines, encoding)
        return [self._decoded(name, encoding) for name in names]

    def _decoded(self, data: bytes, encoding: str) -> str:
        self._note(data, encoding)
        try:
            return data.decode(encoding)
        except UnicodeError:
            called = ENCODINGS.get(encoding, encoding)
            raise Refused(f"This cannot be read as {called}. Choose another encoding.") from None

    def _note(self, data: bytes, encoding: str) -> None:
        if self.doubt is None:
            found = islice(_NOT_ASCII.finditer(data), _EXAMPLES)
            self.doubt = Doubt(encoding, list(dict.fromkeys(each[0] for each in found)))


def _guess(data: bytes, among: dict[str, str]) -> str:
    best = from_bytes(data, cp_isolation=list(among), threshold=inf).best()
    return among[best.encoding] if best else ""
