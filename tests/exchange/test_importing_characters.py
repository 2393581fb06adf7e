import json
import os
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Character
from mechanics.engine import creation
from tests.cast import Browserless, Cast
from tests.exchange.actors import buried_secrets, dnd5e
from tests.exchange.files import manage, upload

PARTY = "name,trauma,Shoe size\nCora,1,38\n<b>Dov</b>,2,44\n"


def previewed(cast, user, content):
    """The preview, and a function that confirms it."""
    client, url = Browserless(user), cast.url("import_characters")
    page = client.post(url, {"file": upload(content)})
    carried = dict(re.findall(r'name="(party|once)" value="([^"]*)"', page.text))
    return page, lambda **answers: client.post(url, carried | answers)


def newcomers():
    return Character.objects.exclude(name__in=["Akra", "Bram"]).order_by("order")


def test_a_preview_adds_nobody_and_confirming_it_twice_adds_the_party_once(cast):
    page, confirm = previewed(cast, cast.gm, PARTY)
    assert "“Shoe size”" in page.text
    assert "&lt;b&gt;Dov" in page.text
    assert not newcomers()
    assert [confirm().status_code for _ in range(2)] == [302, 302]
    assert [(c.name, c.sheet["trauma"], c.player, c.claimable) for c in newcomers()] == [
        ("Cora", 1, None, True),
        ("<b>Dov</b>", 2, None, True),
    ]


def test_a_party_that_only_half_fits_adds_nobody(cast, monkeypatch):
    monkeypatch.setattr(creation, "MOST_CHARACTERS", 3)
    response = previewed(cast, cast.gm, PARTY)[1]()
    assert response.status_code == 422
    assert "3 characters at most" in response.text
    assert not newcomers()


def test_the_preview_asks_for_a_missing_source_and_keeps_what_was_typed(db):
    cast = Cast.assemble("buried-secrets")
    _, confirm = previewed(cast, cast.ann, buried_secrets())
    unanswered = confirm(**{"0-supporter": "Father Ives"})
    assert unanswered.status_code == 422
    assert 'value="Father Ives"' in unanswered.text
    confirm(**{"0-source": "faith", "0-supporter": "Father Ives"})
    vale = newcomers().get()
    assert (vale.player, vale.sheet["source"], vale.sheet["stress"]) == (cast.ann, "faith", 2)


def test_under_hidden_stability_a_player_neither_gives_nor_sees_present_scores(db):
    cast = Cast.assemble(options={"hidden": True})
    page, confirm = previewed(cast, cast.ann, "name,Trauma\nCora,1")
    assert "Skipped, as the GM&#39;s to set: “Trauma”" in page.text
    assert "Detachment" not in page.text
    confirm()
    now = cast.readings(newcomers().get())
    assert now["trauma"] == now["trauma_max"]


def test_a_player_brings_one_character_at_a_time(cast):
    page, _ = previewed(cast, cast.ann, PARTY)
    assert page.status_code == 422
    assert "A player brings one at a time" in page.text


def test_a_preview_that_was_tampered_with_is_refused(cast):
    response = previewed(cast, cast.gm, PARTY)[1](party="forged")
    assert response.status_code == 422
    assert not newcomers()


def test_the_command_previews_with_no_database_and_prints_only_json(tmp_path):
    (tmp_path / "zoe.json").write_text(json.dumps(dnd5e()))
    out = manage(tmp_path, "import_characters", tmp_path / "zoe.json", "--ruleset", "bright-future")
    [zoe] = json.loads(out)
    assert (zoe["name"], zoe["readings"]["max_hp"]) == ("Zoë", 31)
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_command_imports_as_the_gm_with_what_the_file_lacks(db, tmp_path):
    cast, file, out = Cast.assemble("buried-secrets"), tmp_path / "vale.json", StringIO()
    file.write_text(json.dumps(buried_secrets()))
    arguments = ["import_characters", file, "--campaign", cast.campaign_id]
    with pytest.raises(CommandError, match="plays buried-secrets, and not strands"):
        call_command(*arguments, "--ruleset", "strands")
    call_command(*arguments, "--set", "source=weird", stdout=out, stderr=StringIO())
    vale = newcomers().get()
    assert (vale.claimable, vale.sheet["source"]) == (True, "weird")
    assert json.loads(out.getvalue()) == [{"name": "Vale", "readings": cast.readings(vale)}]


def test_a_pipe_is_refused_by_name():
    reading, writing = os.pipe()
    os.close(writing)
    with pytest.raises(CommandError, match="from a pipe"):
        call_command("import_characters", f"/dev/fd/{reading}", ruleset="strands")
    os.close(reading)
