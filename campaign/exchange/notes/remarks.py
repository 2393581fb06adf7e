"""What was not understood in a vault, gathered by cause."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.text import Truncator

_EXAMPLES = 100
_LONGEST_EXAMPLE = 300


class Cause(StrEnum):
    NOTE = "Notes that cannot be imported"
    LONG = "Notes too long for one page, which come in linked parts"
    PICTURE = "Pictures that cannot be read"
    NO_PICTURE = "Pictures that are not among these files"
    SPARE_PICTURE = "Pictures left out, since their note shows more than a page can have"
    NO_NOTE = "Links to notes that are not among these files. You can make their pages later"
    EMBED = "Notes shown inside other notes, which become links"
    NAMESAKE = "Notes that share a name, and get another so that links can tell them apart"
    FRONT_MATTER = "Front matter that cannot be read, which goes to the GM's part"
    QUERY = "Plug-ins' queries, which are left out"
    PLUG_IN = "Plug-ins' blocks, which go to the GM's part as they are"
    HTML = "HTML, of which only the words are kept"
    TANGLED_HTML = "HTML too long or too deep to convert, which goes to the GM's part as it is"
    FILE = "Files left out, since they are neither notes nor pictures in a note"


@dataclass
class Remark:
    cause: Cause
    examples: list[str] = field(default_factory=list)
    count: int = 0

    @property
    def loses_a_note(self) -> bool:
        return self.cause == Cause.NOTE

    @property
    def more(self) -> int:
        return self.count - len(self.examples)


class Remarks:
    def __init__(self) -> None:
        self._by_cause = {cause: Remark(cause) for cause in Cause}

    def add(self, cause: Cause, path: str, detail: str = "") -> None:
        remark = self._by_cause[cause]
        example = f"{path}: {detail}" if detail else path
        if len(example) > _LONGEST_EXAMPLE:
            example = Truncator(example).chars(_LONGEST_EXAMPLE)
        if example not in remark.examples:
            remark.count += 1
            if len(remark.examples) < _EXAMPLES:
                remark.examples.append(example)

    def all(self) -> list[Remark]:
        return [remark for remark in self._by_cause.values() if remark.count]
