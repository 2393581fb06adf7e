"""A program that makes pictures small, upright, sRGB and free of metadata.

It reads a picture from each line, in base 64, and prints a line of JSON for each: its `whole` and
`thumbnail`, or a `refusal`. `images.py` runs it in a capped process.
"""

import json
import struct
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

LARGEST_KEPT = 600_000
LONGEST_SIDE = 1600
THUMBNAIL_SIDE = 192
MEGAPIXELS = {"JPEG": 65, "PNG": 25, "GIF": 25, "WEBP": 13}
"""What fits in memory. A JPEG is decoded at a fraction of its size, and a WebP is held 4 times."""
KEEP_IF_FIT = "--keep-if-fit"

_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_WHERE_A_FACE_IS = (0.5, 0.25)
_MODES_OF_PROFILES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
_UNREADABLE = (OSError, SyntaxError, ValueError, struct.error)


def answer_for(content: bytes, *, keep_if_fit: bool) -> dict[str, str]:
    try:
        image = _opened(content)
        if not (keep_if_fit and _is_fit_to_keep(image, content)):
            image = _prepared(image)
            while len(content := _webp(image)) > LARGEST_KEPT:
                image.thumbnail((max(image.size) * 3 // 4,) * 2)
        thumbnail = _webp(ImageOps.fit(image, (THUMBNAIL_SIDE,) * 2, centering=_WHERE_A_FACE_IS))
    except Image.DecompressionBombError:
        return {
            "refusal": "This picture has too many pixels. The limit is {JPEG} megapixels for a "
            "JPEG, {PNG} for a PNG or GIF, and {WEBP} for a WebP.".format_map(MEGAPIXELS)
        }
    except UnidentifiedImageError:
        if content[4:12] in _HEIC_BRANDS:
            return {
                "refusal": "This is a HEIC picture, which Frayed cannot read. Export it from your "
                "photos app as a JPEG, or take a screenshot of it."
            }
        return {"refusal": "This file is not a JPEG, PNG, WebP or GIF picture."}
    except _UNREADABLE:
        # The JPEG and WebP libraries report a lack of memory in the same way as damage.
        return {
            "refusal": "This picture is damaged or incomplete, or too large to read. "
            "Try saving it again, at a smaller size."
        }
    return {"whole": b64encode(content).decode(), "thumbnail": b64encode(thumbnail).decode()}


def _opened(content: bytes) -> Image.Image:
    """Opening reads only the header, so the pixels are counted before any is decoded."""
    image = Image.open(BytesIO(content), formats=list(MEGAPIXELS))
    kind = "JPEG" if image.format == "MPO" else str(image.format)
    if image.width * image.height > MEGAPIXELS[kind] * 10**6:
        raise Image.DecompressionBombError
    return image


def _is_fit_to_keep(image: Image.Image, content: bytes) -> bool:
    return (
        image.format == "WEBP"
        and len(content) <= LARGEST_KEPT
        and max(image.size) <= LONGEST_SIDE
        and not getattr(image, "is_animated", False)
        and not image.info.keys() & {"exif", "xmp", "icc_profile"}
    )


def _prepared(original: Image.Image) -> Image.Image:
    """It is shrunk as early as it can be, since every other step makes a copy."""
    original.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    original.load()
    orientation, profile = _orientation(original), original.info.get("icc_profile")
    image = _in_full_colour(original)
    if image is not original:
        original.close()
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = _in_srgb(image, profile)
    # Pillow would write all the other tags out again, and fail on one of the wrong type.
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _orientation(image: Image.Image) -> int:
    with suppress(TypeError, *_UNREADABLE):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _in_full_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Converting would cut off everything above 255, and leave it white.
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode in (mode, "CMYK") else image.convert(mode)


def _in_srgb(image: Image.Image, icc: bytes | None) -> Image.Image:
    """A profile that is damaged, or is for other channels, is ignored as browsers ignore it."""
    if icc:
        with suppress(ImageCms.PyCMSError, KeyError, *_UNREADABLE):
            profile = ImageCms.ImageCmsProfile(BytesIO(icc))
            mode = _MODES_OF_PROFILES[profile.profile.xcolor_space]
            if (mode == "CMYK") == (image.mode == "CMYK"):
                to_srgb = ImageCms.buildTransform(
                    profile, ImageCms.createProfile("sRGB"), mode, "RGB"
                )
                converted = to_srgb.apply(image.convert(mode))
                if image.mode == "RGBA":
                    converted.putalpha(image.getchannel("A"))
                return converted
    return image.convert("RGBA" if image.mode == "RGBA" else "RGB")


def _webp(image: Image.Image) -> bytes:
    """Pillow writes no metadata into a WebP unless it is asked to."""
    image.save(written := BytesIO(), "WEBP", quality=80, method=2)
    return written.getvalue()


if __name__ == "__main__":
    for content in map(b64decode, sys.stdin.buffer):
        print(json.dumps(answer_for(content, keep_if_fit=KEEP_IF_FIT in sys.argv)), flush=True)
