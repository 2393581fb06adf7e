"""The key that signs sessions and links. Settings import this, so it imports no models."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def key_in(folder: Path) -> str:
    """Made on first use, readable only by its user, and the same for processes that race."""
    file = folder / "secret-key"
    if not file.exists():
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears complete, and never replaces the winner's.
            file.hardlink_to(draft.name)
    return file.read_text().strip()
