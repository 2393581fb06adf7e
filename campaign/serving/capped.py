"""Running a program that reads an untrusted file, in a process with caps on memory and time.

Decoders written in C or Rust can take any amount of either, and cannot be interrupted. Such a
program imports nothing of the site, reads standard input, and prints its results as lines of JSON.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from campaign.serving import long_work

_LAUNCHER = Path(__file__).with_name("capped_launcher.py")
_PATIENCE = 4
"""The wall clock gets this many times the processor's seconds, since the machine may be busy."""
_SIGNS_OF_RUNNING_OUT = (b"MemoryError", b"limit exceeded")


class OverTheCap(Exception):
    """The program needed more memory or time than it had."""


class Failed(Exception):
    """The program raised an exception."""


def run(
    program: Path, given: bytes, *arguments: str, megabytes: int, seconds: int
) -> Iterator[Any]:
    """Yields whatever it printed, and only then raises if it did not finish."""
    command = [sys.executable, "-P", _LAUNCHER, str(megabytes), str(seconds), program, *arguments]
    try:
        done = subprocess.run(
            list(map(str, command)), input=given, capture_output=True, timeout=_PATIENCE * seconds
        )
    except subprocess.TimeoutExpired:
        raise OverTheCap from None
    finally:
        long_work.end_turn()
    yield from map(json.loads, done.stdout.split(b"\n")[:-1])
    was_killed = done.returncode not in (0, 1)
    if was_killed or any(sign in done.stderr for sign in _SIGNS_OF_RUNNING_OUT):
        raise OverTheCap
    if done.returncode:
        raise Failed
