"""What a half-typed line may go on to say."""

import re

from mechanics.lines.reading import Reader

MOST_SUGGESTED = 6
_LONGEST_NAME_IN_WORDS = 4


def completions(reader: Reader, typed: str) -> list[tuple[str, str]]:
    """Each name that the line's last words begin, with the line that it would make."""
    starts = [word.start() for word in re.finditer(r"\S+", typed)][-_LONGEST_NAME_IN_WORDS:]
    for start in starts:
        begun = typed[start:].casefold()
        names = (
            n for n in reader.names if n.casefold().startswith(begun) and n.casefold() != begun
        )
        if found := sorted(names, key=lambda name: (len(name), name))[:MOST_SUGGESTED]:
            return [(name, f"{typed[:start]}{name} ") for name in found]
    return []
