import json

import pytest

from mechanics.errors import Refused
from tests.exchange.actors import blades, buried_secrets, dnd5e
from tests.exchange.files import party_in, readings_of, table

BRIGHT, BURIED = table("bright-future"), table("buried-secrets")


def read(actor, view=BRIGHT):
    [reading] = party_in(actor, view)
    return reading


@pytest.mark.parametrize(
    "actor",
    [
        dnd5e(),
        dnd5e("data", details={"level": "1"}),
        {"actor": dnd5e()},
        [dnd5e()],
        dnd5e(items=[{"type": "class", "system": {"levels": "5"}}, None, {"type": "spell"}]),
        dnd5e(items=[], details={"level": {"value": 5}}, bonuses=None),
        json.dumps(dnd5e(), ensure_ascii=False).encode("utf-8-sig"),
        json.dumps(dnd5e(), ensure_ascii=False).encode("utf-16"),
    ],
    ids=["new", "old", "wrapped", "listed", "odd items", "no class", "marked", "utf-16"],
)
def test_a_dnd5e_actor_reads_the_same_in_any_of_its_shapes(actor):
    reading = read(actor)
    assert (reading.newcomer.name, reading.lacks) == ("Zoë", ())
    assert reading.newcomer.sheet == {
        "level": 5,
        "max_hp": 31,
        "cha_save_proficient": True,
        "save_bonus": 0,
        "str": 8,
        "dex": 12,
        "con": 14,
        "int": 16,
        "wis": 13,
        "cha": 18,
    }


def a_class(die, gains, *, newer=True):
    advancement = {"type": "HitPoints", "value": {str(n): g for n, g in enumerate(gains, 1)}}
    body = {"hd": {"denomination": die}, "advancement": {"x": advancement}}
    body = body if newer else {"hitDice": die, "advancement": [advancement]}
    return {"type": "class", "system": {"levels": len(gains), **body}}


def an_effect(key, value, mode=2, **more):
    changes = [{"key": key, "mode": mode, "value": value}]
    return {"name": "Charm", "transfer": True, "changes": changes, **more}


def wearing(effect, actor=None, **state):
    actor = actor or dnd5e()
    cloak = {"_id": "c1", "name": "Cloak", "system": state, "effects": [effect]}
    return actor | {"items": [*actor["items"], cloak]}


SAVES = "system.bonuses.abilities.save"


def test_a_wounded_characters_maximum_comes_from_their_classes():
    hp = {"value": 3, "max": None, "bonuses": {"level": "1", "overall": "+4"}}
    classes = [a_class("d8", ["max", "avg", 3]), a_class("d10", ["avg"], newer=False)]
    actor = dnd5e(items=classes, attributes={"hp": hp})
    assert read(actor).newcomer.sheet["max_hp"] == (8 + 5 + 3 + 6) + 4 * (2 + 1) + 4
    hardier = wearing(an_effect("system.abilities.con.value", "19", mode=4), actor)
    sheet = read(hardier).newcomer.sheet
    assert (sheet["con"], sheet["max_hp"]) == (19, 22 + 4 * (4 + 1) + 4)


def test_a_maximum_that_cannot_be_worked_out_is_asked_for():
    assert read(dnd5e(attributes={"hp": {"value": 20, "max": None}})).lacks == ("max_hp",)


@pytest.mark.parametrize(
    ("effect", "state", "bonus"),
    [
        ({}, {}, 1),
        ({}, {"equipped": True, "attunement": "required", "attuned": True}, 1),
        ({}, {"equipped": True, "attunement": 2}, 1),
        ({}, {"equipped": True, "attunement": "required", "attuned": False}, 0),
        ({}, {"equipped": True, "attunement": 1}, 0),
        ({}, {"equipped": False}, 0),
        ({"disabled": True}, {}, 0),
        ({"transfer": False}, {}, 0),
    ],
)
def test_only_an_effect_in_force_counts_or_is_mentioned(effect, state, bonus):
    reading = read(wearing(an_effect(SAVES, "+1", **effect), **state))
    assert reading.newcomer.sheet["save_bonus"] == bonus
    assert ("Cloak" in " ".join(reading.notes)) == bool(bonus)


@pytest.mark.parametrize(("equipped", "bonus"), [(True, 1), (False, 0)])
def test_an_items_effect_that_was_copied_to_the_actor_counts_once(equipped, bonus):
    actor = wearing(an_effect(SAVES, 1), equipped=equipped)
    actor["effects"] = [an_effect(SAVES, 1, origin="Actor.a1.Item.c1")]
    assert read(actor).newcomer.sheet["save_bonus"] == bonus


def test_proficiency_in_all_saves_comes_from_a_flag_or_an_effect_on_it():
    actor = dnd5e()
    actor["system"]["abilities"]["cha"]["proficient"] = 0
    flagged = actor | {"flags": {"dnd5e": {"diamondSoul": True}}}
    given = [wearing(an_effect("flags.dnd5e.diamondSoul", "true", mode), actor) for mode in (0, 5)]
    sheets = [read(each).newcomer.sheet for each in (actor, flagged, *given)]
    assert [sheet["cha_save_proficient"] for sheet in sheets] == [False, True, True, True]


def test_what_a_dnd5e_actor_lacks_is_left_to_be_asked():
    actor = dnd5e(items=[], attributes={"hp": {"value": 0, "max": None}})
    actor["system"]["abilities"]["wis"]["value"] = None
    assert read(actor).lacks == ("level", "max_hp", "wis")


def test_a_plain_save_bonus_is_read_and_dice_and_formulas_are_named_as_skipped():
    actor = wearing(an_effect(SAVES, "@prof"), dnd5e(bonuses={"abilities": {"save": "+ 1"}}))
    actor["system"]["abilities"]["cha"]["bonuses"] = {"save": "1d6"}
    reading = read(actor)
    assert reading.newcomer.sheet["save_bonus"] == 1
    assert reading.notes[0] == "Skipped, as no plain number: Cloak (@prof) and a bonus of 1d6."


def test_a_blades_rival_is_no_bond():
    people = [{"name": "Flint", "standing": "rival"}, {"name": "Nyryx", "standing": "friend"}]
    reading = read(blades(acquaintances=people), BURIED)
    assert reading.newcomer.bonds == ({"name": "Nyryx"},)
    assert "a rival is no bond: Flint" in reading.notes[0]


@pytest.mark.parametrize(("clock", "ticks"), [({"healing_clock": {"value": 0}}, 0), ({}, 3)])
def test_an_older_sheets_clock_is_read_only_where_there_is_no_other(clock, ticks):
    actor = blades(harm={"light": {"one": "Winded"}}, **{"healing-clock": [3]}, **clock)
    assert read(actor, BURIED).newcomer.sheet["ticks"] == ticks


def test_a_blades_attribute_includes_its_bonus_as_far_as_the_sheet_goes():
    actor = blades()
    actor["system"]["attributes"]["insight"]["bonus"] = "1"
    actor["system"]["attributes"]["prowess"]["bonus"] = 2
    reading = read(actor, BURIED)
    assert (reading.newcomer.sheet["insight"], reading.newcomer.sheet["prowess"]) == (3, 4)
    assert "Prowess of 5, with its bonus, is read as 4" in reading.notes[0]


def test_half_an_emoji_becomes_a_question_mark():
    assert read(dnd5e() | {"name": "Zoë \ud83d"}).newcomer.name == "Zoë ?"


def test_a_bond_loses_its_html_and_gets_the_usual_strength():
    reading = read(dnd5e(details={"bond": "<p>@UUID[Actor.x]{Mara} &amp; the mill</p>"}))
    assert readings_of(reading, BRIGHT)["bonds"] == {"Mara & the mill": 4}


def test_a_bond_too_long_for_a_name_goes_on_in_its_note():
    words = "I owe everything to the lighthouse keeper " * 3 + "and her dog."
    [bond] = read(dnd5e(details={"bond": words})).newcomer.bonds
    assert bond["name"].endswith("the lighthouse…")
    assert bond["note"] == words


def test_a_blades_attribute_counts_its_actions_above_zero():
    sheet = read(blades(), BURIED).newcomer.sheet
    assert sheet == {"insight": 2, "prowess": 3, "resolve": 0, "stress": 4}


@pytest.mark.parametrize(
    "ticked",
    [
        ["cold", None, "Haunted"],
        {"cold": True, "soft": False, "haunted": True},
        {"0": "cold", "1": "haunted"},
        ["BITD.TraumaCold", "BITD.TraumaHaunted", "cold"],
    ],
)
def test_conditions_are_read_however_they_were_ticked(ticked):
    for actor in (blades(trauma={"list": ticked}), buried_secrets(conditions=ticked)):
        assert readings_of(read(actor, BURIED), BURIED)["disorders"] == ["cold", "haunted"]


@pytest.mark.parametrize(
    ("vice", "source"),
    [("Gambling", "gaming"), ("stupor", "pleasure"), ("Faith: the old rites", "faith")],
)
def test_a_vice_becomes_the_source_as_words_or_as_an_item(vice, source):
    as_item = blades() | {"items": [{"type": "vice", "name": vice}]}
    for actor in (blades(vice=vice), as_item):
        assert read(actor, BURIED).newcomer.sheet["source"] == source


def test_the_purveyor_is_the_supporter_and_acquaintances_are_bonds():
    people = [{"name": "Flint"}, {"name": "Flint"}, {}, {"name": "Nyryx"}]
    newcomer = read(blades(acquaintances=people, **{"vice-purveyor": "Sol"}), BURIED).newcomer
    assert newcomer.sheet["supporter"] == "Sol"
    assert newcomer.bonds == ({"name": "Flint"}, {"name": "Nyryx"})


def test_a_buried_secrets_agent_brings_harm_and_lacks_a_source():
    harm = {"level1a": "Winded", "level1b": "", "level3": "Shot", "healing": {"value": 2}}
    reading = read(buried_secrets(harm=harm), BURIED)
    now = readings_of(reading, BURIED)
    assert (now["stress"], now["harm"], now["ticks"]) == (2, [1, 3], 2)
    assert reading.lacks == ("source", "detail", "supporter")


def test_a_full_stress_track_is_read_as_the_most_that_ours_holds():
    reading = read(blades(stress={"value": "9"}), BURIED)
    assert reading.newcomer.sheet["stress"] == 8
    assert "Stress of 9 is read as 8" in reading.notes[0]


@pytest.mark.parametrize(
    ("content", "ruleset", "reason"),
    [
        (blades(), "bright-future", "a Blades in the Dark actor, which fits Buried Secrets"),
        (buried_secrets(), "strands", "a Buried Secrets actor"),
        (dnd5e(), "buried-secrets", "a D&D 5e actor, which fits Bright Future"),
        (dnd5e() | {"_stats": {"systemId": "pf2e"}}, "bright-future", "an actor of “pf2e”"),
        (dnd5e() | {"type": "npc"}, "bright-future", "Only player characters"),
        (dnd5e() | {"type": "vehicle"}, "bright-future", "“vehicle”"),
        (dnd5e() | {"name": None}, "bright-future", "needs a name"),
        (dnd5e(items=[], details={"level": 21}), "bright-future", "Zoë: Level must be from 1"),
        (blades(stress={"value": "lots"}), "buried-secrets", "whole number at stress"),
        ({"frayed": "campaign"}, "bright-future", "a whole campaign"),
        ({"a": 1}, "bright-future", "not an actor"),
        (json.dumps(dnd5e())[:90], "bright-future", "cut short"),
        ("[" * 100_000, "bright-future", "nested too deeply"),
        (" " * 10_000_001, "bright-future", "limit of 10 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_does_not_fit_is_refused_with_the_cause(content, ruleset, reason):
    with pytest.raises(Refused, match=reason):
        party_in(content, table(ruleset))


def test_a_name_is_not_taken_for_html():
    name = {"name": "Ann <Red> Lee"}
    assert read(dnd5e() | name).newcomer.name == "Ann <Red> Lee"
    assert read(blades() | name, BURIED).newcomer.name == "Ann <Red> Lee"


def test_hit_points_below_zero_do_not_stand_in_for_the_maximum():
    assert "max_hp" in read(dnd5e(attributes={"hp": {"value": -3, "max": None}})).lacks


@pytest.mark.parametrize(
    ("actor", "note"),
    [
        (blades(harm={"deadly": {"one": "Drowned"}}), "Deadly harm is skipped"),
        (buried_secrets(conditions=[{"name": "Cold"}]), "Conditions are skipped"),
        (buried_secrets(conditions={"cold": {"value": True}}), "Conditions are skipped"),
    ],
)
def test_what_cannot_be_brought_in_is_not_dropped_in_silence(actor, note):
    assert note in read(actor, BURIED).notes[0]


@pytest.mark.parametrize(
    ("kind", "value", "wisdom"),
    [
        ("add", 2, 15),
        ("subtract", "1", 12),
        ("upgrade", 19, 19),
        ("override", "9", 9),
        ("odd", 1, 13),
    ],
)
def test_an_effect_from_foundry_14_names_its_type(kind, value, wisdom):
    change = {"key": "system.abilities.wis.value", "type": kind, "value": value}
    reading = read(wearing({"name": "Charm", "transfer": True, "system": {"changes": [change]}}))
    assert reading.newcomer.sheet["wis"] == wisdom
    assert ("Skipped" in " ".join(reading.notes)) == (kind == "odd")


def investigator(*names, **skill):
    body = {"characteristics": {"pow": 60, "int": 70}, "attribs": {"san": {"value": 50}}}
    skills = [{"type": "skill", "name": name, "system": skill} for name in names]
    return read(
        {"name": "Ada", "type": "character", "system": body, "items": skills},
        table("investigators"),
    )


@pytest.mark.parametrize("adjustments", [{"experience": 7}, {"base": 5, "experience": 7}])
def test_the_base_of_mythos_counts_once(adjustments):
    reading = investigator("Cthulhu Mythos", base="5", adjustments=adjustments)
    assert reading.newcomer.sheet["mythos"] == 12


@pytest.mark.parametrize("name", ["Mythe de Cthulhu", "Cthulhu-Mythos", "クトゥルフ神話"])
def test_a_translated_mythos_skill_is_read_and_named(name):
    reading = investigator("Écouter", name, value=9)
    assert reading.newcomer.sheet["mythos"] == 9
    assert f"Mythos is read from the skill “{name}”." in reading.notes


def test_mythos_is_asked_for_when_no_skill_can_be_told_to_be_it():
    assert investigator("Écouter", "Mythe", value=9).lacks == ("mythos",)
