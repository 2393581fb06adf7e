"""Loading code without the garbage collector, whose passes take a fifth of the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_code() -> Iterator[None]:
    """What is loaded inside stays for good, so later collections skip it too."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
