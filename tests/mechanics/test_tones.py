"""Every game's wordings, and a campaign's own."""

import re

import pytest

from mechanics import house_rules
from mechanics.errors import Refused
from mechanics.formats import rules_file
from mechanics.house_rules import HouseRules
from mechanics.prose import Narrator
from mechanics.registry import RULESETS
from mechanics.sayings import data_in, without_arithmetic
from mechanics.tones import Occasion, Time, suiting

AGENTS = RULESETS["agents"]
every_game = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


@every_game
def test_each_tone_is_of_a_sentence_and_goes_by_what_that_sentence_says(rules):
    assert rules.own_tones
    assert rules.own_tones.keys() <= rules.sayings.by_name.keys()
    for saying in rules.sayings.by_name.values():
        assert len({tone.name for tone in saying.tones}) == len(saying.tones)
        for tone in saying.tones:
            needed = {*tone.given, *data_in(tone.aside), *[tone.of] * bool(tone.least)}
            assert needed <= set(saying.blanks), saying.name


@every_game
def test_each_tone_has_three_wordings_or_more_that_suit_any_character(rules):
    for saying in rules.sayings.by_name.values():
        for tone in (each for each in saying.tones if each.lines):
            assert len(set(tone.wordings)) == len(tone.wordings) >= 3, saying.name
            for wording in tone.wordings:
                assert saying.problem_with(wording) is None, wording
                assert "Alex" in saying.tried(wording) or "Alex" not in saying.example, wording
                fixed = re.sub(r"\{.*?\}|between them", "", wording)
                assert not re.search(r"(?i)\b(they|them|their|s?he|her|him|his)\b", fixed), wording


@pytest.mark.parametrize(
    ("occasion", "tone"),
    [
        (Occasion({"points": 1}, passed=False), "usual"),
        (Occasion({"points": 1}, passed=True), "passed"),
        (Occasion({"points": 3}), "some"),
        (Occasion({"points": 3}, times=frozenset({Time.SAME_SESSION})), "again"),
        (Occasion({"points": 5}, passed=True), "great"),
        (Occasion({"points": 10}), "ruinous"),
        (Occasion({"points": "many"}), "usual"),
    ],
)
def test_a_loss_is_told_by_its_size_its_roll_and_what_came_before(occasion, tone):
    assert suiting(AGENTS.sayings.by_name["shaken"].tones, occasion).name == tone


def test_several_characters_are_told_of_in_the_plural():
    narrator = Narrator.of_several(["Marisol", "Eli"])
    told = narrator.say("{They} barely {verb:flinch}. {They:are} sure of {themself}.", {})
    assert told == "Marisol and Eli barely flinch. They are sure of themselves."


def test_leaving_out_the_arithmetic_spares_brackets_in_peoples_words():
    wording = without_arithmetic("{They:lean} on {bond} (bond {before} to {after}).")
    assert Narrator("Ada").say(wording, {"bond": "Jo (sister)"}) == "Ada leans on Jo (sister)."


@pytest.mark.parametrize(
    ("house", "reason"),
    [
        ({"sentences": {"shaken": ["{points.__class__}"]}}, "There is no {points.__class__}"),
        ({"sentences": {"shaken": ["{points:>999999999}"]}}, "Write just {points}"),
        ({"sentences": {"shaken": ["{They:{points}}"]}}, "Write just {They}"),
        ({"sentences": {"shaken": ["{name!r}"]}}, "Write just {name}"),
        ({"sentences": {"shaken": ["{}"]}}, "There is no {}"),
        ({"sentences": {"shaken": ["Oh {"]}}, "no partner"),
        ({"sentences": {"shaken": ["{left}" * 13]}}, "12 blanks"),
        ({"sentences": {"shaken": ["Oh."] * 21}}, "20 wordings"),
        ({"sentences": {"looms:veiled": ["{points}"]}}, "There is no {points}"),
        ({"sentences": {"faced:heading": ["{name}"]}}, "There is no {name}"),
        ({"sentences": {"shaken/mild": ["Oh."]}}, "has no sentence"),
        ({"book": {"language": "German"}}, "as its code"),
        ({"book": {"session": "Abend {title}"}}, "There is no {title}"),
        ({"book": {"index": "Register"}}, "no heading"),
    ],
)
def test_words_that_could_not_be_told_are_refused(house, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        house_rules.check(HouseRules(**house).applied_to(AGENTS))


@pytest.mark.parametrize("house", [{"sentences": {"held": ["Ruhig."]}}, {"book": {"cast": "Wer"}}])
def test_a_campaigns_own_words_go_into_a_rules_file_and_come_back(house):
    rules = rules_file.Rules(game="agents", house=HouseRules(**house))
    assert '"version": 2' in rules_file.written(rules)
    assert rules_file.read(rules_file.written(rules)) == rules


@pytest.mark.parametrize(
    ("wording", "told"),
    [
        ("It is {issue}. It stays.", "It is {issue} ({severity}). It stays."),
        ("It stays. It hurts.", "It stays. It hurts ({severity})."),
        ("Oh!", "Oh! ({severity})"),
        ("It is {severity}.", "It is {severity}."),
    ],
)
def test_the_arithmetic_joins_the_sentence_that_it_belongs_to(wording, told):
    assert RULESETS["bright-future"].sayings.by_name["gained"].with_arithmetic(wording) == told
