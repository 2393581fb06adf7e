"""Paired campaigns of the percentile games, which differ only in hidden SAN."""

import pytest
from django.utils import timezone

from tests.site.test_secrets import NOW, everything_fetched


def agents(cast, harsh):
    """The same 45 fails in one campaign and passes in the other."""
    yield cast.do("edit_sheet", cast.akra, san=41 if harsh else 49, breaking_point=0)
    yield cast.do(
        "sanity", cast.akra, [45], source="unnatural", loss="1/3", description="A scream."
    )
    yield cast.do("take_loss", cast.akra, by=cast.ann)
    yield cast.do(
        "sanity", cast.akra, ask=True, source="unnatural", loss="1/1d20" if harsh else "0/1"
    )
    yield cast.do("sanity", cast.akra, ask=True, source="unnatural", loss="1d4/1d10")
    yield cast.do("lose", cast.bram, source="unnatural", points=4 if harsh else 1)
    yield cast.do("skill_roll", cast.akra, [90 if harsh else 5], audience="gm", skill="Search")
    yield cast.do("end_session")
    yield cast.do("stay_on_case", cast.bram, [88 if harsh else 5, 2], skill="occult")


def investigators(cast, harsh):
    yield cast.do("edit_sheet", cast.akra, san=41 if harsh else 49)
    yield cast.do("sanity", cast.akra, [45], loss="1/3", description="A scream.")
    yield cast.do("sanity", cast.akra, ask=True, loss="1/1d20" if harsh else "0/1")
    yield cast.do("sanity", cast.akra, ask=True, loss="1d4/1d10")
    yield cast.do("lose", cast.bram, points=4 if harsh else 1)
    yield cast.do("skill_roll", cast.akra, [90 if harsh else 5], audience="gm", skill="Listen")


@pytest.mark.parametrize("play", [agents, investigators])
@pytest.mark.exhaustive
def test_a_player_cannot_tell_two_campaigns_apart_by_their_san(db, monkeypatch, play):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other_ann, other_gm) = (
        everything_fetched(play, {"hidden": True}, harsh, play.__name__) for harsh in (True, False)
    )
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert gm != other_gm
