"""Paired campaigns of every game, whose requests to roll differ only in their stakes."""

import pytest
from django.utils import timezone

from campaign.play import actions
from mechanics.actions import Command
from tests.cast import Cast, rolled_back
from tests.site.submitting import answers_to_submissions
from tests.site.test_secrets import NOW, anonymised

STAKES = {
    "agents": ("sanity", *({"source": "violence", "loss": loss} for loss in ("0/1", "1d4/1d10"))),
    "bright-future": ("check", {"ability": "wis", "dc": 5}, {"ability": "wis", "dc": 25}),
    "buried-secrets": ("action_roll", {"rating": 1}, {"rating": 1, "position": "desperate"}),
    "highwayman": ("gain", {"points": 0.5}, {"points": 30}),
    "investigators": ("sanity", {"loss": "0/1"}, {"loss": "1d4/1d10", "mythos": True}),
    "willpower": ("check", {"steps": -1}, {"steps": 5}),
}


def answers(game, action, stakes):
    with rolled_back():
        cast = Cast.assemble(game)
        request = Command(action, str(cast.akra.id), stakes, ask=True, conceal=True)
        actions.perform(cast.viewer(), [request])
        return anonymised(answers_to_submissions(cast))


@pytest.mark.parametrize("game", STAKES)
@pytest.mark.exhaustive
def test_no_answer_depends_on_the_stakes_until_the_roll_is_saved(db, monkeypatch, game):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    action, *pair = STAKES[game]
    mild, harsh = (answers(game, action, stakes) for stakes in pair)
    assert list(mild) == list(harsh)
    for sent, said in mild.items():
        assert said == harsh[sent], sent
    assert any(f"{action}, to type" in sent for sent in mild)
