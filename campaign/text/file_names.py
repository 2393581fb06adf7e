"""Names for downloads, in the script in which they were written."""

import re
from unicodedata import category, normalize

_LONGEST = 50  # File systems allow 255 bytes, and a character can take four.


def file_stem(name: str) -> str:
    """A file's name. Django's `slugify` drops emoji, and the vowels of Indic scripts and Thai."""
    name = re.sub("['’]", "", normalize("NFKC", name).lower())
    kept = "".join(
        each if category(each).startswith(("L", "M", "N", "So")) else " " for each in name
    )
    return "-".join(kept[:_LONGEST].split())
