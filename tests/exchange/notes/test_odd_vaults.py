"""Vaults that are damaged, too large or strangely packed."""

import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from campaign.exchange.notes import limits, vaults
from campaign.exchange.notes.remarks import Cause
from campaign.models import WaitingNote
from campaign.play import pictures
from campaign.world import limits as world_limits
from mechanics.errors import Refused
from tests.exchange.notes.vaults import imported, page, previewed, remarks, zipped
from tests.memory import within_memory
from tests.pictures import picture_file
from tests.site.reading import text

_SIZE_IN_THE_DIRECTORY = 24
_FLAGS_IN_THE_DIRECTORY = 8


def with_first_entry(file, place, value):
    content = bytearray(file.getvalue())
    start = content.index(b"PK\x01\x02") + place
    content[start : start + len(value)] = value
    return bytes(content)


def claiming_size(file, size):
    return with_first_entry(file, _SIZE_IN_THE_DIRECTORY, struct.pack("<I", size))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"Just words", "not a zip"),
        (zipped({"a.md": "x"}).read()[:-9], "damaged"),
        (zipped({"a.txt": "x", ".trash/b.md": "x"}).read(), "no notes here"),
        (zipped({"a.md": "x"}, ZIP_BZIP2).read(), "compressed in an unusual way"),
        (with_first_entry(zipped({"a.md": "x"}), _FLAGS_IN_THE_DIRECTORY, b"\1"), "password"),
        (claiming_size(zipped({"a.md": "x"}), 80_000_000), "limit of 75 MB"),
        (claiming_size(zipped({"a.png": "x", "a.md": "x"}), 600_000_000), "limit of 500 MB"),
        (b"PK\x01\x02" * 30_001, "limit of 30,000 files"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_vault_that_cannot_be_used_is_refused_with_the_reason(cast, gm, content, reason):
    (file := BytesIO(content)).name = "vault.zip"
    response = gm.post(cast.url("import_notes"), {"file": file})
    assert response.status_code == 422
    assert reason in text(response)


@pytest.mark.parametrize(
    ("owner", "name", "limit", "reason"),
    [
        (limits, "NOTES", 1, "limit of 1 notes"),
        (world_limits, "FOR_GMS", world_limits.Allowance(1, 60), "limit of 1 pages"),
        (world_limits, "FOR_GMS", world_limits.Allowance(9, 0), "limit of 0 MB of text"),
        (pictures, "FOR_GMS", pictures.Allowance(0, 150), "limit of 0 pictures"),
    ],
)
def test_a_vault_with_no_room_is_refused_before_any_page_is_made(
    cast, monkeypatch, owner, name, limit, reason
):
    monkeypatch.setattr(owner, name, limit)
    with pytest.raises(Refused, match=reason):
        previewed(cast, {"A.md": "", "B.md": "![[b.png]]", "b.png": picture_file().read()})
    assert not WaitingNote.objects.exists()


def test_housekeeping_is_ignored_and_odd_paths_are_only_names(cast):
    ignored = ["__MACOSX/v/._A.md", "v/.obsidian/plugins/README.md", "v/.trash/A.md", ".DS_Store"]
    odd = ["../../Up.md", "/etc/Root.md", "v\\npcs\\Windows.md", "Zoe\u0308.md"]
    preview = imported(cast, dict.fromkeys(ignored + odd, "x"))
    paths = {each.path for each in preview.made}
    assert paths == {"Up.md", "etc/Root.md", "v/npcs/Windows.md", "Zoë.md"}
    assert remarks(preview) == {}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_is_read_from_a_zip_that_does_not_say_how_it_is_encoded(cast, encoding):
    name = "Müller.md".encode(encoding)
    blank = "x" * len(name)
    imported(cast, zipped({blank: "Hello"}, ZIP_STORED).read().replace(blank.encode(), name))
    assert page(cast, "Müller").text == "Hello"


def test_a_note_that_is_too_long_or_damaged_is_named_and_the_rest_are_imported(cast):
    notes = {"Lies.md": "x" * 999, "Huge.md": "x" * 1_000_001, "A.md": ""}
    preview = imported(cast, claiming_size(zipped(notes), 5))
    assert [each.name for each in preview.made] == ["A"]
    assert remarks(preview)[Cause.NOTE] == [
        "Huge.md: It is larger than the limit of 1 MB.",
        "Lies.md: It is damaged in the zip.",
    ]


def read_the_first_note(content):
    return vaults.in_file(BytesIO(content), "vault.zip").notes[0].read()


def test_a_zip_that_understates_its_size_is_not_unpacked_into_memory():
    archive = ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("A.md", "w") as note:
        for _ in range(200):
            note.write(bytes(1_000_000))
    with pytest.raises(Refused, match="damaged"):
        within_memory(150, read_the_first_note, claiming_size(file, 100))
