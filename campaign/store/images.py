"""Making what people upload into the pictures that are kept."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from PIL import Image

from campaign.serving import capped
from campaign.store import image_decoder
from mechanics.errors import Refused

LARGEST_UPLOAD = 20_000_000

_MEGABYTES = 290
_SECONDS = 5


class Encoded(NamedTuple):
    """Both are WebP. The thumbnail is square."""

    whole: bytes
    thumbnail: bytes


def encode(file: IO[bytes]) -> Encoded:
    """Raises `Refused` with a reason for whoever chose the file. An animation keeps one frame."""
    if file.seek(0, SEEK_END) > LARGEST_UPLOAD:
        raise Refused(f"This picture is larger than the limit of {LARGEST_UPLOAD // 10**6} MB.")
    file.seek(0)
    [image] = _decoded([file.read()])
    return image


def as_kept(pictures: Sequence[bytes]) -> list[Encoded]:
    """Encode a few pictures from a file. One that `encode` made loses no more detail."""
    return _decoded(pictures, image_decoder.KEEP_IF_FIT)


def as_jpeg(webp: bytes) -> bytes:
    """A kept picture for e-readers, few of which know WebP. What was transparent becomes white."""
    with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    flat.convert("RGB").save(written := BytesIO(), "JPEG", quality=85)
    return written.getvalue()


def _decoded(pictures: Sequence[bytes], *options: str) -> list[Encoded]:
    program = Path(image_decoder.__file__)
    lines = b"".join(b64encode(each) + b"\n" for each in pictures)
    answers = capped.run(program, lines, *options, megabytes=_MEGABYTES, seconds=_SECONDS)
    try:
        return [_encoded(answer) for answer in answers]
    except capped.OverTheCap:
        raise Refused(
            "This picture takes too much time or memory to read. Save it again at a smaller size."
        ) from None
    except capped.Failed:
        raise Refused("This picture cannot be read. Try saving it again.") from None


def _encoded(answer: dict[str, str]) -> Encoded:
    if "refusal" in answer:
        raise Refused(answer["refusal"])
    return Encoded(b64decode(answer["whole"]), b64decode(answer["thumbnail"]))
