"""Paired campaigns, whose scenes must be worded alike whatever happened in secret before them."""

import pytest
from django.utils import timezone

from campaign.play import pages, retelling, showing
from tests.site.test_secrets import NOW, everything_fetched


def private_scenes(cast, harsh):
    gm, shot = cast.viewer(), {"source": "violence", "loss": "0/1"}
    yield cast.do("sanity", cast.akra, [12], **shot)
    if harsh:
        for audience in ("gm", "player"):
            [secret] = cast.do("sanity", cast.bram, [12], audience=audience, **shot)
            yield retelling.retell(gm, secret, None, title="Zeppelin", text="A zeppelin.")
        letter = pages.NewPage("A ticket", "handout", text="For a zeppelin.", audience="gm")
        yield showing.show(gm, pages.create(gm, letter), [cast.bob.id])
    yield cast.do("sanity", cast.bram, [12], description="A shot.", **shot)


def hidden_losses(cast, harsh):
    """Both break once in the open, after different rolls and losses."""
    for _ in range(2):
        yield cast.do("lose", cast.bram, source="unnatural", points=3 if harsh else 1)
    threat = {"entry": "own", "source": "unnatural", "loss": "5/7" if harsh else "6/5"}
    yield cast.do("edit_sheet", cast.bram, san=41 if harsh else 49, breaking_point=0)
    [roll] = cast.do("sanity", cast.bram, [45], **threat)
    yield retelling.retell(cast.viewer(), roll, None, title="The cellar", text="")


@pytest.mark.parametrize(
    ("play", "options"), [(private_scenes, {}), (hidden_losses, {"hidden": True})]
)
@pytest.mark.exhaustive
def test_no_wording_gives_a_secret_away(db, monkeypatch, play, options):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other_ann, other_gm) = (
        everything_fetched(play, options, harsh, "agents") for harsh in (True, False)
    )
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert gm != other_gm
