"""Pictures for tests to upload."""

from functools import cache
from io import BytesIO

from PIL import Image

from campaign.play import page_pictures, pictures
from campaign.store import images


def picture_file(colour="red", size=(40, 30), format="PNG", **options):
    Image.new("RGB", size, colour).save(file := BytesIO(), format, **options)
    file.seek(0)
    file.name = f"picture.{format.lower()}"
    return file


@cache
def encoded(colour="red"):
    return images.encode(picture_file(colour))


def portrait(viewer, character, colour="red"):
    """Gives the character a picture, and returns its id."""
    pictures.set_portrait(viewer, character, encoded(colour))
    return character.picture_id


def illustrate(viewer, page, colour="red", *, gm_only=False, caption=""):
    """Adds a picture to the page, and returns its id."""
    page_pictures.add(viewer, page, [encoded(colour)], gm_only=gm_only)
    id = page.pictures.last().picture_id
    if caption:
        page_pictures.edit(viewer, page, id, {"caption": caption})
    return id
