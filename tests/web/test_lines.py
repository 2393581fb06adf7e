"""Checks that are typed as one line, or found in a text."""

import pytest

from campaign.play import lines
from campaign.visible.known import known_to
from campaign.visible.lines import form_url, reader_for
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from mechanics.lines.finding import checks_in
from mechanics.registry import RULESETS
from tests.api.bot import Bot, answer, detail
from tests.cast import Browserless, Cast
from tests.site.reading import form_in, text

RUTH = Newcomer(name="Ruth Vane", skills={"Occult Lore": 2}, counters={"HP": (5, 5)})


def party(game):
    cast = Cast.assemble(game)
    cast.ruth = cast.add(RUTH, cast.ann)
    return cast


def reader(cast, user=None):
    return reader_for(known_to(cast.viewer(user)))


@pytest.mark.parametrize(
    ("game", "typed", "action", "inputs"),
    [
        ("agents", "1/1d6 unnatural", "sanity", {"loss": "1/1d6", "source": "unnatural"}),
        (
            "agents",
            "SAN 0 / 1D4+1 violence for the body",
            "sanity",
            {"loss": "0/1d4+1", "source": "violence", "description": "the body"},
        ),
        ("agents", "alertness +20%", "skill_roll", {"skill": "Alertness", "modifier": 20}),
        ("agents", "lose 1d4 violence", "lose", {"amount": "1d4", "source": "violence"}),
        ("agents", "lose 1d4 SAN violence", "lose", {"amount": "1d4", "source": "violence"}),
        ("investigators", "1d4/1d10 mythos", "sanity", {"loss": "1d4/1d10", "mythos": True}),
        (
            "investigators",
            "hard Spot Hidden −1",
            "skill_roll",
            {"skill": "Spot Hidden", "difficulty": "hard", "bonus": -1},
        ),
        ("bright-future", "trauma 3", "threat", {"aspect": "trauma", "level": "3"}),
        ("bright-future", "lose trauma 3", "lose", {"aspect": "trauma", "points": 3}),
        ("bright-future", "DC 15 Wisdom save", "check", {"ability": "wis", "dc": 15}),
        ("buried-secrets", "resist insight", "resist", {"attribute": "insight"}),
        ("willpower", "temper +2", "check", {"kind": "temper", "steps": 2}),
        ("strands", "hit composure 3", "hit", {"track": "composure", "stress": 3}),
        ("stress-and-panic", "fear save", "save", {"save": "fear"}),
        ("stress-dice", "panic", "panic", {}),
        ("madness", "wis dc 15 short", "horror", {"save": "wis", "dc": 15, "madness": "short"}),
    ],
)
def test_a_line_is_read_as_its_games_action_for_the_party(db, game, typed, action, inputs):
    cast = party(game)
    line = reader(cast).read(typed)
    assert (line.check.action.key, line.check.inputs) == (action, inputs)
    assert [each.character.name for each in line.characters] == ["Akra", "Bram", "Ruth Vane"]
    assert lines.perform(cast.viewer(), typed, ask=False)


@pytest.mark.parametrize("game", RULESETS)
def test_every_game_rolls_a_skill_and_counts_for_whoever_is_named(db, game):
    cast = party(game)
    [rolled] = lines.perform(cast.viewer(), "ruth occult lore", ask=False)
    assert (rolled.action, rolled.character_id) == ("skill_roll", cast.ruth.id)
    lines.perform(cast.viewer(), "Ruth HP -3")
    assert cast.state.characters[str(cast.ruth.id)].counters["HP"][0] == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Alertnes", "“alertnes” is not a character, skill or check"),
        ("Alertness 20", "not a check that this game has"),
        ("1d6 unnatural", "not a check that this game has"),
        ("1/1d6 violence unnatural", "not a check that this game has"),
        ("1/2/3 violence", "not a check that this game has"),
        ("HP -3", "Say whom it is for"),
        ("Ruth", "not a check"),
        ("", "not a check"),
        ("Alertness for the door", "takes no description"),
        ("x" * 5000, "characters at most"),
    ],
)
def test_what_cannot_be_read_is_refused_and_never_read_as_something_else(db, typed, reason):
    with pytest.raises(Refused, match=reason):
        reader(party("agents")).read(typed)


def test_a_name_that_two_share_or_that_is_also_a_skill_is_asked_about(db):
    cast = party("agents")
    cast.add(Newcomer(name="Ruth Okafor"))
    cast.add(Newcomer(name="Violence"))
    with pytest.raises(Refused, match="Ruth Vane or Ruth Okafor"):
        reader(cast).read("Ruth Alertness")
    assert len(reader(cast).read("Ruth Vane and Bram Alertness").characters) == 2
    with pytest.raises(Refused, match="Say which"):
        reader(cast).read("violence 1/1d4")


def test_a_gms_line_asks_the_players_and_plain_dice_are_rolled(db):
    cast = party("agents")
    lines.perform(cast.viewer(), "Akra 1/1d6 unnatural")
    assert "the GM asks for a roll" in text(Browserless(cast.ann).get(cast.url("campaign")))
    [rolled] = lines.perform(cast.viewer(), "3d6*5 for luck")
    assert rolled.result in range(15, 91, 5)


def test_a_players_line_knows_only_their_own_characters(db):
    cast = party("agents")
    cast.add(Newcomer(name="Zeppelin", hidden=True, skills={"Piloting zeppelins": 50}))
    for typed in "Zeppelin Alertness", "Piloting zeppelins", "Ruth Alertness":
        with pytest.raises(Refused, match="is not a character, skill or check"):
            reader(cast, cast.bob).read(typed)
    [rolled] = lines.perform(cast.viewer(cast.bob), "Alertness")
    assert rolled.character_id == cast.bram.id


def test_a_line_opens_its_actions_form_filled_in(db):
    cast, typed = party("agents"), "Ruth 1/1d6 unnatural"
    url = form_url(cast.campaign_id, reader(cast).read(typed).check, typed)
    form = form_in(Browserless(cast.gm).get(url))
    assert (form["input-loss"], form["input-source"]) == (["1/1d6"], ["unnatural"])
    assert form["characters"] == [str(cast.ruth.id)]


@pytest.mark.parametrize(
    ("game", "prose", "checks"),
    [
        ("agents", "It costs 0/1D4 SAN. Then they run.", ["0/1D4 SAN"]),
        ("agents", "**SAN loss:** 1/1d6 from violence.", ["SAN loss:** 1/1d6 from violence"]),
        (
            "investigators",
            "Call for a Sanity roll (1/1D8) and a Spot Hidden roll.",
            ["Sanity roll (1/1D8)", "Spot Hidden roll"],
        ),
        ("bright-future", "Make a DC 15 Wisdom save or flee.", ["DC 15 Wisdom save"]),
        ("bright-future", "This is level 3 Trauma, on level 2 of the mine.", ["level 3 Trauma"]),
        ("agents", "On 3/4/1925 they search 1/2 of San Diego. Roll 1/2 the dough.", []),
        ("agents", "An INT×5 test, or a POW x 5 roll.", ["INT×5 test", "POW x 5 roll"]),
        (
            "bright-future",
            "A DC 13 Wisdom (Perception) check, or a Wisdom (Insight) check.",
            ["DC 13 Wisdom (Perception) check", "(Insight) check"],
        ),
        ("bright-future", "In room 5 check the bed, then make a check at +1.", []),
        ("investigators", "A Throw roll, and no saving throw.", ["Throw roll"]),
        ("willpower", "They check the door, and save the cat.", []),
    ],
)
def test_checks_are_found_as_books_print_them(db, game, prose, checks):
    read = reader(party(game))
    found = checks_in(read, prose)
    assert [prose[each.start : each.end] for each in found] == checks
    assert [read.read(each.line).check for each in found] == [each.check for each in found]


def test_the_api_takes_a_line_and_acts_once(db):
    cast = party("agents")
    bot, path = Bot(cast.gm), f"/campaigns/{cast.campaign_id}/lines"
    first, again = (answer(bot.post(path, {"line": "Ruth HP -2"}, key="a")) for _ in range(2))
    assert first == again
    assert cast.state.characters[str(cast.ruth.id)].counters["HP"][0] == 3
    assert "zeppelin" in detail(bot.post(path, {"line": "zeppelin"}), 422)
