"""Skills and counters from stat blocks, spreadsheets and actors, for new characters and old."""

import json
from io import BytesIO

import pytest

from campaign.exchange.characters import parties, stat_blocks
from campaign.models import Character
from campaign.visible.known import known_to
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from tests.cast import Cast
from tests.exchange.actors import blades, dnd5e
from tests.exchange.test_import_preview import Preview
from tests.site.reading import text

pytestmark = pytest.mark.django_db

AGENT = """Ruth Okafor
FBI agent, age 41
STR 12 CON 11 DEX 13 INT 14
POW 13 CHA 12
HP 9/12 WP 13 SAN 60 BREAKING POINT 52
BONDS: June 12, Theo 9.
SKILLS: Alertness 50%, Bureau-
cracy 40%, Computer
Science 30%, Foreign Language
(Spanish) 40%, Art
History 35%, Unnatural 4%, Search
55%, Dodge 140%.
ATTACKS: Glock 17 40%, damage 1D10.
ARMOR: 3 points of Kevlar.
"""
LIBRARIAN = """Dr. Ada Finch, age 52, librarian
STR 45 CON 60 SIZ 55 DEX 50 INT 80
APP 50 POW 65 EDU 85 SAN 62 HP 11
DB: 0 Move: 7 MP: 13 Luck: 55
Combat
Brawl 30% (15/6), damage 1D3
.32 revolver 35% (17/7), damage 1D8
Skills
Cthulhu Mythos 3%, Library
Use 75%.
Sanity Loss: 0/1D4
"""
SCOUT = """Scout Captain
Hit Points 27 (5d8 + 5)
STR DEX CON INT WIS CHA
11 (+0) 14 (+2) 12 (+1) 11 (+0) 13 (+1) 9 (−1)
Saving Throws Dex +4, Wis +3
Skills Nature +4, Deception −1,
Survival +5
Senses passive Perception 15
"""


def view_of(game, user="gm", **options):
    cast = Cast.assemble(game, options)
    return known_to(cast.viewer(getattr(cast, user))).view


def from_file(content, game):
    content = content if isinstance(content, str) else json.dumps(content)
    [imported], _ = parties.read_characters(BytesIO(content.encode()), view_of(game))
    return imported


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n\n"])
def test_an_agents_block_is_read_across_its_broken_lines(line_end):
    ruth, notes, *_ = stat_blocks.read_stat_block(AGENT.replace("\n", line_end), view_of("agents"))
    assert ruth.name == "Ruth Okafor"
    assert ruth.sheet == {
        "str": 12,
        "con": 11,
        "dex": 13,
        "int": 14,
        "pow": 13,
        "cha": 12,
        "wp": 13,
        "san": 60,
        "breaking_point": 52,
        "unnatural": 4,
    }
    assert ruth.skills == {
        "Alertness": 50,
        "Bureaucracy": 40,
        "Computer Science": 30,
        "Search": 55,
        "Foreign Language (Spanish)": 40,
        "Art History": 35,
    }
    assert ruth.counters == {"HP": (9, 12)}
    assert ruth.bonds == ({"name": "June", "strength": 12}, {"name": "Theo", "strength": 9})
    assert notes == (
        "Not read: “FBI agent, age 41”",
        "Not read: “Dodge 140%”",
        "Not read: “ATTACKS: Glock 17 40%, damage 1D10. ARMOR: 3 points of Kevlar”",
    )


def test_a_block_on_one_line_needs_no_headings_but_does_need_a_name():
    view, line = view_of("agents"), "STR 12 CON 11 Alertness 50%, Firearms 40%, Sailing 30%"
    ruth = stat_blocks.read_stat_block(line, view, "Ruth").newcomer
    assert ruth.sheet == {"str": 12, "con": 11}
    assert ruth.skills == {"Alertness": 50, "Firearms": 40, "Sailing": 30}
    with pytest.raises(Refused, match="does not begin with a name"):
        stat_blocks.read_stat_block(line, view)


def test_weapons_and_losses_are_not_taken_for_skills_or_scores():
    ada = from_file(LIBRARIAN, "investigators").newcomer
    assert (ada.name, ada.sheet["san"], ada.sheet["mythos"]) == ("Dr. Ada Finch", 62, 3)
    assert ada.skills == {"Fighting (Brawl)": 30, "Library Use": 75}
    assert ada.counters == {"HP": (11, 11), "MP": (13, 13), "Luck": (55, 99)}


def test_a_row_of_abilities_is_matched_to_its_numbers_and_saves_are_left():
    scout = from_file(SCOUT, "bright-future").newcomer
    abilities = {"str": 11, "dex": 14, "con": 12, "int": 11, "wis": 13, "cha": 9}
    assert scout.sheet == {"max_hp": 27, **abilities}
    assert scout.skills == {"Nature": 4, "Deception": -1, "Survival": 5}


def test_a_player_cannot_paste_a_score_that_is_hidden():
    ruth = stat_blocks.read_stat_block(AGENT, view_of("agents", "ann", hidden=True))
    assert not {"san", "breaking_point"} & ruth.newcomer.sheet.keys()
    assert "SAN is the GM's to set." in ruth.notes


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [("Once upon a time", "Nothing in this is a number"), ("STR 12 " * 3000, "at most 20000")],
    ids=["prose", "too long"],
)
def test_what_is_no_stat_block_is_refused_and_kept(cast, gm, pasted, reason):
    refused = gm.post(cast.url("import_characters"), {"stat_block": pasted})
    assert refused.status_code == 422
    assert reason in text(refused)
    assert pasted.strip() in refused.text
    assert "Choose a file" not in text(refused)


def test_a_spreadsheet_has_skills_and_counters_in_lists_or_in_columns():
    party = (
        "Name,HP,alertness,Skills,Counters\n"
        'Ruth,9/12,50%,"search 40%, Art (Oils): 30; Sailing (20)","Ammo 6 of 15; Cash $1,200"'
    )
    ruth = from_file(party, "agents").newcomer
    assert ruth.skills == {"Alertness": 50, "Search": 40, "Art (Oils)": 30, "Sailing": 20}
    assert ruth.counters == {"HP": (9, 12), "Ammo": (6, 15), "Cash": (1200, None)}
    with pytest.raises(Refused, match="Row 2, column “Skills”: “Search” needs a name and then"):
        from_file("Name,Skills\nRuth,Search", "agents")


def test_a_dnd5e_actor_brings_trained_skills_and_wounds():
    skills = {"ath": {"value": 0.5}, "per": {"value": 2}, "prc": {"value": 1}, "ste": {"value": 0}}
    skills["itm"] = {"value": 1, "ability": "str"}
    zoe = from_file(dnd5e(skills=skills), "bright-future").newcomer
    assert zoe.skills == {"Athletics": 0, "Persuasion": 10, "Perception": 4, "Intimidation": 2}
    assert zoe.counters == {"HP": (20, 31)}


def test_a_blades_actor_brings_action_ratings():
    skills = from_file(blades(), "buried-secrets").newcomer.skills
    assert (skills["Hunt"], skills["Prowl"], skills["Skirmish"], skills["Sway"]) == (2, 2, 3, 0)


def test_a_delta_green_actor_brings_skills_marks_and_hit_points():
    body = {
        "statistics": {"pow": {"value": 10}},
        "sanity": {"value": 50},
        "health": {"value": 7, "max": 14},
        "skills": {
            "search": {"label": "Search", "proficiency": 40, "failure": True},
            "first_aid": {"proficiency": 30},
            "law": {"label": "Law", "proficiency": 400},
            "unnatural": {"label": "Unnatural", "proficiency": 2},
        },
        "typedSkills": {"tskill_01": {"group": "Art", "label": "Oils", "proficiency": 20}},
    }
    ruth, notes, *_ = from_file({"name": "Ruth", "type": "agent", "system": body}, "agents")
    assert ruth.skills == {"Search": 40, "First Aid": 30, "Art (Oils)": 20}
    assert (ruth.marked, ruth.counters) == (("Search",), {"HP": (7, 14)})
    assert "Skipped, as repeated or past the limits of a skill: Law 400." in notes


def test_a_coc7_actor_brings_skills_and_counters_whose_maxima_are_worked_out():
    scores = {"pow": 60, "int": 65, "con": 50, "siz": 70}
    body = {
        "characteristics": {key: {"value": score} for key, score in scores.items()},
        "attribs": {"san": {"value": 50}, "hp": {"value": 9, "max": None}, "lck": {"value": 45}},
    }
    skills = {
        "Listen": {"base": 20, "adjustments": {"personal": 15}, "flags": {"developement": True}},
        "Dodge": {"base": "1/2*@DEX"},
        "Cthulhu Mythos": {"value": 2},
    }
    items = [{"type": "skill", "name": name, "system": each} for name, each in skills.items()]
    ada = from_file({"name": "Ada", "system": body, "items": items}, "investigators").newcomer
    assert (ada.skills, ada.marked) == ({"Listen": 35}, ("Listen",))
    assert ada.counters == {"HP": (9, 12), "Luck": (45, 99)}


@pytest.fixture
def agents():
    cast = Cast.assemble("agents")
    sheet, skills = {"san": 31, "dex": 15}, {"Search": 30, "Law": 60}
    cast.ruth = cast.add(Newcomer(name="Ruth", sheet=sheet, skills=skills), cast.ann)
    return cast


@pytest.mark.parametrize("corrected", [False, True])
def test_an_update_shows_its_changes_and_leaves_the_mind_and_the_rest(agents, corrected):
    page = Preview(agents, agents.ann, "Name,STR,SAN,HP,Skills\nruth,14,50,8/12,Search 45")
    assert "Strength 10 → 14; Search 30% → 45%; HP 8 of 12." in page.text
    if corrected:
        page.send({"correct": "0"})
    assert page.send({"0-twin": "update"}) == 302
    ruth = Character.objects.get(name__iexact="ruth")
    assert (ruth.sheet["str"], ruth.sheet["dex"], ruth.sheet["san"]) == (14, 15, 31)
    assert (ruth.skills, ruth.counters) == ({"Search": 45, "Law": 60}, {"HP": [8, 12]})


def test_a_player_cannot_update_anothers_character(agents):
    page = Preview(agents, agents.bob, "Name,Skills\nRuth,Search 99")
    assert "Update the one" not in page.text
    assert page.send({"0-twin": "update"}) == 422
    assert agents.readings(agents.ruth)["skills"]["Search"] == 30
