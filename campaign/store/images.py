"""Making what people upload into pictures that are small, upright and free of metadata."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END, BytesIO
from typing import IO, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from mechanics.errors import Refused

LARGEST_UPLOAD = 20_000_000
LARGEST_KEPT = 600_000
LONGEST_SIDE = 1600
THUMBNAIL_SIDE = 192
MOST_MEGAPIXELS = 25
MOST_MEGAPIXELS_IN_A_JPEG = 65
"""More, since it can be decoded at a fraction of its size."""

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_WHERE_A_FACE_IS = (0.5, 0.25)


class Encoded(NamedTuple):
    """Both are WebP. The thumbnail is square."""

    whole: bytes
    thumbnail: bytes


def encode(file: IO[bytes]) -> Encoded:
    """Raises `Refused` with a reason for whoever chose the file. An animation keeps one frame."""
    if file.seek(0, SEEK_END) > LARGEST_UPLOAD:
        raise Refused(f"This picture is larger than the limit of {LARGEST_UPLOAD // 10**6} MB.")
    with _opened(file) as original:
        original.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(original, in_place=True)
        image = _in_full_colour(original)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    while len(whole := _webp(image)) > LARGEST_KEPT:
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
    return Encoded(whole, _thumbnail(image))


def as_kept(whole: bytes) -> Encoded:
    """For one from a campaign file. If `encode` could have made it, it loses no more detail."""
    with _opened(BytesIO(whole)) as image:
        if (
            image.format == "WEBP"
            and len(whole) <= LARGEST_KEPT
            and max(image.size) <= LONGEST_SIDE
            and not getattr(image, "is_animated", False)
            and not image.info.keys() & {"exif", "xmp", "icc_profile"}
        ):
            return Encoded(whole, _thumbnail(image))
    return encode(BytesIO(whole))


def as_jpeg(webp: bytes) -> bytes:
    """For e-readers, few of which know WebP. What was transparent becomes white."""
    with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    flat.convert("RGB").save(written := BytesIO(), "JPEG", quality=85)
    return written.getvalue()


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[Image.Image]:
    """Opening reads only the header, so the pixels are counted before any is decoded."""
    file.seek(0)
    start = file.read(12)
    try:
        with Image.open(file, formats=_FORMATS) as image:
            is_jpeg = image.format in ("JPEG", "MPO")
            most = MOST_MEGAPIXELS_IN_A_JPEG if is_jpeg else MOST_MEGAPIXELS
            if image.width * image.height > most * 10**6:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise Refused(
            f"This picture has too many pixels. The limit is {MOST_MEGAPIXELS_IN_A_JPEG} "
            f"megapixels for a JPEG, and {MOST_MEGAPIXELS} for the others."
        ) from None
    except UnidentifiedImageError:
        if start[4:] in _HEIC_BRANDS:
            raise Refused(
                "This is a HEIC picture, which Frayed cannot read. Export it from your photos "
                "app as a JPEG, or take a screenshot of it."
            ) from None
        raise Refused("This file is not a JPEG, PNG, WebP or GIF picture.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refused("This picture is damaged or incomplete. Try saving it again.") from None


def _in_full_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Converting would cut off everything above 255, and leave it white.
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _thumbnail(image: Image.Image) -> bytes:
    return _webp(ImageOps.fit(image, (THUMBNAIL_SIDE,) * 2, centering=_WHERE_A_FACE_IS))


def _webp(image: Image.Image) -> bytes:
    """Pillow writes no metadata into a WebP unless it is asked to."""
    image.save(written := BytesIO(), "WEBP", quality=80, method=2)
    return written.getvalue()
