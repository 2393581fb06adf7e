"""Portraits, pages' pictures and covers: sending one, and who can then see it."""

import json
import struct
import zlib
from base64 import b64encode
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign.exchange import limits
from campaign.models import Picture
from campaign.play import deleting, pages, pictures, words
from campaign.store import image_decoder, images
from campaign.visible.faces import face_for
from campaign.world import limits as world_limits
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from tests.cast import Browserless
from tests.exchange.files import exported, imported
from tests.pictures import encoded, illustrate, picture_file, portrait
from tests.site.reading import Page, source, text


def shown(response):
    """The addresses of the pictures in a page."""
    tags = Page(source(response)).tags
    return [attrs["src"] for tag, attrs in tags if tag == "img" and "/pictures/" in attrs["src"]]


def opened(client, url):
    return Image.open(BytesIO(client.get(url).content))


def png_claiming(side):
    """Only its header is that large, so decoding it would fail in another way."""
    content = picture_file().read()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def noise(side):
    image = Image.frombytes("RGB", (side, side), Random(1).randbytes(3 * side**2))
    image.save(file := BytesIO(), "JPEG")
    return file


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_players_picture_appears_on_the_card_the_sheet_scenes_the_screen_and_the_book(
    cast, ann, gm, format
):
    cast.do("threat", cast.akra, [20], entry="corpse")
    urls = [cast.url(name) for name in ("campaign", "timeline", "screen", "chronicle")]
    urls.append(cast.url("character", cast.akra))
    assert not any(shown(gm.get(url)) for url in urls)
    sent = {"picture": picture_file("blue", format=format)}
    assert "The picture is saved." in text(
        ann.post(cast.url("portrait", cast.akra), sent, follow=True)
    )
    for url in urls:
        [address] = set(shown(gm.get(url)))
        assert opened(gm, address).getpixel((9, 9)) == pytest.approx((0, 0, 255), abs=4)


def test_a_phones_photo_is_turned_upright_made_smaller_and_loses_its_metadata(cast, gm):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "A telltale phone"
    photo = Image.new("RGB", (4000, 2000), "blue")
    photo.paste("red", (0, 0, 2000, 2000))
    photo.save(file := BytesIO(), "JPEG", exif=exif, xmp=b"telltale", comment="telltale")
    gm.post(cast.url("cover"), {"picture": SimpleUploadedFile("a.jpg", file.getvalue())})
    [address] = shown(gm.get(cast.url("campaign")))
    kept = opened(gm, address)
    assert kept.size == (800, 1600)
    assert kept.getpixel((400, 100)) == pytest.approx((255, 0, 0), abs=4)
    assert b"telltale" not in gm.get(address).content


def test_transparency_and_deep_greys_survive():
    def kept(image):
        image.save(file := BytesIO(), "PNG")
        return Image.open(BytesIO(images.encode(file).whole)).getpixel((0, 0))

    assert kept(Image.new("LA", (4, 4), (9, 0)))[3] == 0
    assert kept(Image.new("I;16", (4, 4), 32768)) == pytest.approx((128,) * 3, abs=3)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC picture, which Frayed cannot read. Export"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG, PNG, WebP or GIF"),
        (picture_file(format="BMP").read(), "not a JPEG, PNG, WebP or GIF"),
        (noise(64).getvalue()[:1500], "damaged or incomplete"),
        *((png_claiming(side), "too many pixels") for side in (5001, 10_000, 60_000)),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_file_that_will_not_do_is_named_and_the_old_picture_stays(cast, ann, content, reason):
    old = portrait(cast.viewer(), cast.akra)
    sent = {"picture": SimpleUploadedFile("a.png", content)}
    response = ann.post(cast.url("portrait", cast.akra), sent)
    assert (response.status_code, reason in text(response)) == (422, True)
    assert [each.id for each in Picture.objects.all()] == [old]


def test_an_upload_past_the_limit_is_refused_unread(cast, ann):
    body = BytesIO(b"never read")
    response = ann.post(
        cast.url("portrait", cast.akra), CONTENT_LENGTH="21000000", **{"wsgi.input": body}
    )
    assert (response.status_code, body.tell()) == (413, 0)
    assert "larger than the limit of 20 MB" in text(response)


def test_replacing_removing_and_deleting_leave_no_picture_behind(cast, ann):
    url = cast.url("portrait", cast.akra)
    for colour in ("red", "green"):
        ann.post(url, {"picture": picture_file(colour)})
    assert "Choose a picture." in text(ann.post(url))
    assert Picture.objects.count() == 1
    sheet = ann.post(url, {"remove": "yes"}, follow=True)
    assert (shown(sheet), Picture.objects.count()) == ([], 0)
    assert 'data-initials="A"' in source(sheet)
    pictures.set_cover(cast.viewer(), encoded())
    deleting.delete(cast.viewer(), erase_now=True)
    assert not Picture.objects.exists()


def test_a_picture_is_served_to_those_who_see_its_owner_and_kept_by_their_browser(cast, ann, gm):
    npc = cast.add(Newcomer(name="Shade", hidden=True))
    page = pages.create(cast.viewer(), pages.NewPage("The mill", audience="gm"))
    gm.post(cast.url("portrait", npc), {"picture": picture_file()})
    gm.post(cast.url("page_pictures", page), {"pictures": picture_file()})
    addresses = [shown(gm.get(owner.get_absolute_url()))[0] for owner in (npc, page)]
    assert [ann.get(address).status_code for address in addresses] == [404, 404]
    assert "no-store" in ann.get(addresses[0])["Cache-Control"]

    cast.do("edit_profile", npc, hidden=False)
    pages.edit(cast.viewer(), page, {"audience": "everyone"})
    for address in addresses:
        assert ann.get(address)["Cache-Control"] == "private, max-age=31536000, immutable"
        assert Browserless(cast.outsider).get(address).status_code == 404


def test_a_full_allowance_refuses_the_gm_and_tells_a_player_nothing(cast, gm, ann, monkeypatch):
    monkeypatch.setattr(pictures, "FOR_GMS", pictures.Allowance(pictures=1, megabytes=1))
    portrait(cast.viewer(), cast.bram)
    refused = gm.post(cast.url("cover"), {"picture": picture_file()})
    assert "Remove some to make room" in text(refused)
    assert cast.campaign.picture is None
    for client, whose in ((gm, cast.bram), (ann, cast.akra)):
        response = client.post(cast.url("portrait", whose), {"picture": picture_file()})
        assert response.status_code == 302


def test_twelve_characters_have_twelve_colours_whoever_is_hidden(cast, ann, gm):
    def colours(client):
        tags = Page(source(client.get(cast.url("campaign")))).tags
        return [a["class"].split()[-1] for _, a in tags if "data-initials" in a][:12]

    for number in range(9):
        cast.add(Newcomer(name=f"Guard {number}"))
    cast.add(Newcomer(name="Akra"))
    before = colours(ann)
    assert len(set(before)) == 12
    cast.add(Newcomer(name="Bram", hidden=True))
    assert colours(ann) == colours(gm) == before


def test_a_monogram_has_the_first_and_last_initial():
    names = ["The Passenger", "Dr Imani Roe", "“Lucky” émile", "山田", "🐈"]
    assert [face_for(name).initials for name in names] == ["P", "DR", "LÉ", "山", "🐈"]
    assert face_for("Dana Marsh (ex-wife)").initials == "DM"


def test_the_e_book_carries_its_pictures_but_not_a_hidden_npcs(cast, gm):
    viewer = cast.viewer()
    pictures.set_cover(viewer, encoded())
    portrait(viewer, cast.akra)
    portrait(viewer, cast.add(Newcomer(name="Shade", hidden=True)))
    words.write(viewer, words.Writing("It began."))
    book = ZipFile(BytesIO(b"".join(gm.get(cast.url("chronicle_epub")))))
    assert [name for name in book.namelist() if ".jpg" in name] == ["face-0.jpg", "cover.jpg"]
    assert b'src="face-0.jpg"' in book.read("cast.xhtml")
    assert Image.open(book.open("cover.jpg")).format == "JPEG"


def test_pictures_go_out_and_come_back_unchanged_even_the_largest(cast):
    gm = cast.viewer()
    pictures.set_cover(gm, images.encode(noise(1600)))
    portrait(cast.viewer(cast.ann), cast.akra, "green")
    illustrate(gm, pages.create(gm, pages.NewPage("The mill")), "blue")
    file = exported(gm)
    copy = imported(file, cast.gm)
    assert exported(copy) == file
    akra = copy.characters().get(name="Akra")
    assert bytes(akra.picture.whole) == encoded("green").whole
    assert 300_000 < copy.campaign.picture.size <= image_decoder.LARGEST_KEPT
    assert copy.campaign.pages.get(name="The mill").picture.by_gm


def test_a_campaign_file_has_room_for_every_picture_and_page_beside_a_long_history():
    in_pictures = (pictures.FOR_GMS.megabytes + pictures.FOR_PLAYERS.megabytes) * 4 / 3
    in_pages = (world_limits.FOR_GMS.megabytes + world_limits.FOR_PLAYERS.megabytes) * 2
    assert limits.CAMPAIGN_FILE / limits.MEGABYTE - in_pictures - in_pages > 300


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"whole": b64encode(b"<script>").decode()}, "not a JPEG"),
        ({"whole": "a"}, "damaged in its pictures"),
        ({"owner": "0" * 8 + "-0000" * 3 + "-" + "9" * 12}, "a picture has no owner"),
    ],
)
def test_a_file_with_a_spoilt_picture_is_refused_and_leaves_nothing(cast, change, reason):
    portrait(cast.viewer(), cast.akra)
    file = json.loads(exported(cast.viewer()))
    file["pictures"][0] |= change
    with pytest.raises(Refused, match=reason):
        imported(file, cast.gm)
    assert Picture.objects.count() == 1
