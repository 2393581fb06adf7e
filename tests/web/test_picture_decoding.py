"""Odd and costly pictures, which are read in a process of their own."""

import resource
import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from campaign.models import Picture
from campaign.store import images
from mechanics.errors import Refused
from tests.memory import within_memory
from tests.site.reading import text

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_IS_BLUE = SRGB.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def kept(content):
    return Image.open(BytesIO(images.encode(BytesIO(content)).whole))


def exif(*tags):
    """Each tag is its number, its type, a count, and four bytes of value."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


TURNED = (0x0112, 3, 1, b"\x06")
RESOLUTION_AS_TEXT = (0x011A, 2, 3, b"72")


@pytest.mark.parametrize(
    ("tags", "size"),
    [
        (exif(TURNED, RESOLUTION_AS_TEXT), (30, 40)),
        (exif((0x0112, 2, 2, b"6")), (30, 40)),
        (exif((0x0112, 2, 3, b"up")), (40, 30)),
        (b"Exif\0\0nonsense", (40, 30)),
    ],
    ids=["another tag", "the turn as a digit", "the turn as a word", "all of it"],
)
def test_a_photo_with_a_mistyped_tag_is_kept_and_turned_if_it_says_how(cast, gm, tags, size):
    photo = saved(Image.new("RGB", (40, 30)), "JPEG", exif=tags)
    sent = {"picture": SimpleUploadedFile("a.jpg", photo)}
    assert "The picture is saved." in text(gm.post(cast.url("cover"), sent, follow=True))
    assert Image.open(BytesIO(Picture.objects.get().whole)).size == size


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_colours_are_converted_from_their_profile(format):
    picture = kept(saved(Image.new("RGB", (16, 16), "red"), format, icc_profile=RED_IS_BLUE))
    assert picture.getpixel((8, 8)) == pytest.approx((0, 0, 255), abs=6)
    assert "icc_profile" not in picture.info


def test_converting_colours_keeps_transparency():
    glass = Image.new("RGBA", (16, 16), (255, 0, 0, 128))
    picture = kept(saved(glass, "PNG", icc_profile=RED_IS_BLUE))
    assert picture.getpixel((8, 8)) == pytest.approx((0, 0, 255, 128), abs=6)


@pytest.mark.parametrize(("mode", "profile"), [("RGB", b"nonsense"), ("CMYK", RED_IS_BLUE)])
def test_a_profile_that_cannot_apply_is_ignored(mode, profile):
    red = Image.new("RGB", (16, 16), "red").convert(mode)
    picture = kept(saved(red, "JPEG", icc_profile=profile))
    assert picture.getpixel((8, 8)) == pytest.approx((255, 0, 0), abs=6)


def test_a_jpeg_that_repeats_a_scan_is_stopped(monkeypatch):
    monkeypatch.setattr(images, "_SECONDS", 1)
    jpeg = saved(Image.new("L", (6000, 6000)), "JPEG", progressive=True)
    last_scan = jpeg[jpeg.rindex(b"\xff\xda") : -2]
    with pytest.raises(Refused, match="too much time or memory"):
        kept(jpeg[:-2] + last_scan * 50_000 + jpeg[-2:])


def read_each(pictures):
    outcomes = []
    for content in pictures:
        try:
            outcomes.append(max(kept(content).size))
        except Refused as refusal:
            outcomes.append(refusal.reason.partition(".")[0])
    return outcomes, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def test_the_largest_picture_of_each_kind_is_read_within_300_mb_and_a_larger_is_refused():
    pictures = [
        saved(Image.new("RGBA", (5000, 5000)), "PNG", compress_level=1),
        saved(Image.new("RGB", (8000, 8000)), "JPEG"),
        saved(Image.new("RGBA", (3600, 3600)), "WEBP", lossless=True, method=0),
        saved(Image.new("RGB", (5000, 5000)), "WEBP", lossless=True, method=0),
    ]
    outcomes, kilobytes = within_memory(300, read_each, pictures)
    assert outcomes == [1600, 1600, 1600, "This picture has too many pixels"]
    assert kilobytes < 300 * 1024
