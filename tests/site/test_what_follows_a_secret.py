"""What a player does or reads next keeps the readers of the secret that it follows."""

import json

import pytest

from campaign.models import Prompt
from campaign.play import actions, letters, people, rules
from campaign.visible.known import known_to
from campaign.web.shared.drawing.letter_replies import home_scene
from mechanics.actions import Command
from mechanics.custom.files import game_from, write_game
from mechanics.custom.starters import STARTERS
from mechanics.engine.dice import TypedDice
from mechanics.formats.rules_file import Rules
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, inputs, odds, text

pytestmark = pytest.mark.django_db


def read(cast, user, *page):
    return text(Browserless(user).get(cast.url(*page)))


def reply_at_home(cast, words):
    cast.do("end_session", activities=1)
    [letter] = letters.send(cast.viewer(), letters.Letter(cast.akra.bonds.get(), "Mara", "Come."))
    ann = cast.viewer(cast.ann)
    scene = home_scene(known_to(ann), letter, "responsibilities", words)
    letters.reply_as_action(ann, letter, scene)


@pytest.mark.parametrize(("audience", "bob_reads"), [("everyone", 1), ("player", 0), ("gm", 0)])
def test_a_push_is_as_private_as_the_roll_before_it(audience, bob_reads):
    cast = Cast.assemble("investigators")
    cast.do("skill_roll", cast.akra, ask=True, audience=audience, skill="Listen")
    answer = Command("skill_roll", str(cast.akra.id), prompt=str(Prompt.objects.get().id))
    actions.perform(cast.viewer(cast.ann), [answer], dice=TypedDice([60]))
    [push] = cast.do("skill_roll", cast.akra, [70], by=cast.ann, skill="Listen", pushed=True)
    readers = (cast.viewer(user).events().filter(id=push.id) for user in (cast.ann, cast.bob))
    assert [each.count() for each in readers] == [1, bob_reads]


def test_a_sheet_names_a_creature_to_players_only_once_it_is_met_openly():
    cast = Cast.assemble("investigators")
    named = []
    for audience in ("gm", "everyone"):
        cast.do("sanity", cast.akra, [2], loss="1/4", creature="The double", audience=audience)
        sheets = (read(cast, user, "character", cast.akra) for user in (cast.gm, cast.bob))
        named.append(["The double: " in each for each in sheets])
    assert named == [[True, False], [True, True]]


def test_a_private_reply_to_a_letter_leaves_only_private_prompts(monkeypatch):
    class Highest:
        def choice(self, faces):
            return faces[-1]

    monkeypatch.setattr(actions, "SystemRandom", Highest)
    reply_at_home(Cast.assemble("agents", sheet={"san": 41, "breaking_point": 40}), "I will.")
    assert set(Prompt.objects.values_list("audience", flat=True)) == {"player"}


def test_in_a_copy_a_stranger_does_not_read_a_private_reply():
    cast = Cast.assemble("agents")
    reply_at_home(cast, "I never loved you.")
    copy = imported(exported(cast.viewer()), cast.gm).campaign
    people.claim(people.add_member(cast.outsider, copy), copy.characters.get(name="Akra"))
    url = f"{copy.get_absolute_url()}timeline/"
    pages = (text(Browserless(user).get(url)) for user in (cast.gm, cast.outsider))
    assert ["never loved" in each for each in pages] == [True, False]


def test_a_game_files_refusal_does_not_tell_a_hidden_score():
    cast = Cast.assemble("stress-dice")
    hidden = json.loads(write_game(STARTERS["stress-dice"])) | {"hidden_scores": True}
    rules.change(cast.viewer(), Rules(game=game_from(hidden)))
    cast.do("set_skill", cast.akra, skill="Mobility", value=1)
    ann, url = Browserless(cast.ann), cast.url("character_action", cast.akra, "skill_roll")

    def preview():
        return text(odds(ann, url, form_in(ann.get(url)) | inputs(skill="Mobility", modifier=-1)))

    calm = preview()
    cast.do("gain_stress", cast.akra, points=2, audience="gm")
    assert preview() == calm
