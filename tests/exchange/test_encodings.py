"""Files that are not Unicode: the guess, and the reader's choice."""

import json
from io import BytesIO, StringIO
from zipfile import ZIP_STORED

import pytest
from django.core.management import CommandError, call_command

from campaign.exchange.decoding import Decoder
from tests.exchange.notes.vaults import page, zipped
from tests.site.reading import text

WESTERN = ["Jürgen", "Björn", "Chloé", "Åsa", "Íñigo", "Zoë Müller", "José Núñez", "Émile", "Ægir"]
WESTERN += ["François", "Renée", "Straße", "Niccolò", "Hélène", "Mäkinen", "Raúl", "André"]
CYRILLIC = ["Иван Петров", "Мария Соколова", "Сергей Есенин"]


@pytest.mark.parametrize(("names", "encoding"), [(WESTERN, "cp1252"), (CYRILLIC, "cp1251")])
def test_western_and_cyrillic_text_needs_no_choice(names, encoding):
    files = [f"Name\r\n{name}\r\n" for name in names]
    assert [Decoder().text(each.encode(encoding), "") for each in files] == files


@pytest.mark.parametrize(("names", "encoding"), [(WESTERN, "cp437"), (CYRILLIC, "cp866")])
def test_western_and_cyrillic_names_in_a_zip_need_no_choice(names, encoding):
    paths = [f"{folder}{name}.md" for name in names if name != "Íñigo" for folder in ("", "npcs/")]
    assert [Decoder().zipped_names([each.encode(encoding)])[0] for each in paths] == paths


def upload(client, url, name, content, **more):
    (file := BytesIO(content)).name = name
    return client.post(url, {"file": file, **more})


def zip_with(name, content):
    blank = "x" * len(name)
    return zipped({blank: content}, ZIP_STORED).read().replace(blank.encode(), name)


def test_the_preview_of_a_spreadsheet_offers_each_reading_and_takes_the_chosen_one(cast, gm):
    url, sheet = cast.url("import_characters"), "name\nŁucja Żak\n"
    guessed = upload(gm, url, "a.csv", sheet.encode("cp1250"))
    assert "Do these letters look right?" in text(guessed)
    assert '<option value="cp1250">Łucja Żak (Central European)</option>' in guessed.text
    chosen = upload(gm, url, "a.csv", sheet.encode("cp1250"), encoding="cp1250")
    assert "Correct Łucja Żak" in text(chosen)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        unicode = text(upload(gm, url, "a.csv", sheet.encode(encoding), encoding="cp1251"))
        assert "Correct Łucja Żak" in unicode
        assert "look right" not in unicode


def test_a_choice_that_cannot_be_right_is_refused_and_can_be_changed(cast, gm):
    refused = upload(gm, cast.url("import_characters"), "a.csv", b"name\n\xe9\n", encoding="cp932")
    assert "cannot be read as Japanese" in text(refused)
    assert '<option value="cp932" selected>' in refused.text


def test_the_preview_of_a_zip_offers_each_reading_of_its_names(cast, gm):
    url, vault = cast.url("import_notes"), zip_with("灯台.md".encode("cp932"), "Hello")
    assert "灯台.md (Japanese)" in upload(gm, url, "a.zip", vault).text
    assert "灯台 Thing" in text(upload(gm, url, "a.zip", vault, encoding="cp932"))


def test_the_commands_say_how_they_read_a_file_and_take_an_encoding(cast, tmp_path):
    (sheet := tmp_path / "a.csv").write_bytes("name\nΕλένη\n".encode("cp1253"))

    def read(*flags):
        out, err = StringIO(), StringIO()
        call_command(
            "import_characters", sheet, *flags, ruleset="bright-future", stdout=out, stderr=err
        )
        return json.loads(out.getvalue())[0]["name"], err.getvalue()

    assert "If that is wrong, give --encoding." in read()[1]
    assert read("--encoding", "windows-1253")[0] == "Ελένη"
    with pytest.raises(CommandError, match="No encoding is called “greeek”"):
        read("--encoding", "greeek")

    vault = tmp_path / "a.zip"
    vault.write_bytes(zip_with("Łódź.md".encode("cp852"), "Żółw".encode("cp1250")))
    call_command(
        "import_notes", vault, campaign=cast.campaign_id.hex, encoding="cp852", stdout=StringIO()
    )
    assert page(cast, "Łódź").text == "Żółw"
