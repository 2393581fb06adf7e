"""Spreadsheets as GMs keep them, and not as the template has them."""

import re
from datetime import date

import pytest

from campaign.exchange.characters.headers import meanings, plain
from campaign.exchange.characters.parties import read_characters
from mechanics.errors import Refused
from mechanics.inputs import fields_of
from mechanics.registry import RULESETS
from tests.exchange.files import as_file, party_in, table
from tests.exchange.workbooks import ods, xlsx, zipped

BRIGHT, BURIED = table("bright-future"), table("buried-secrets")
ROWS = [
    ["Name", "Lvl", "HP", "Wis", "Cha save proficient", "Trauma", "Issues", "Bonds"],
    ["Zoë, the Red", 3, "20/31", "16 (+3)", True, "4/9", "Addiction", "None"],
    ["Dov", 1, 12, "-1 (8)", False, 2, "none", "Mara: 2"],
]
TURNED = [list(column) for column in zip(*ROWS, strict=True)]


def as_csv(rows):
    return "\n".join(";".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS),
        as_csv([["Characters"], *ROWS]),
        as_csv(TURNED),
        as_csv([["Our party"], [], ["", *TURNED[0][1:]], *TURNED[1:]]),
        as_csv(["", *row] for row in [TURNED[1], TURNED[0], *TURNED[2:]]),
        xlsx({"Loot": [["Gold", 3]], "Party": ROWS}),
        xlsx(
            {"Party": TURNED, "Map": []},
            more='<row><c r="A1"><v>1</v></c><c r="XFD999999"><v>1</v></c></row>',
        ),
        ods({"Party": ROWS}),
    ],
    ids=["csv", "titled", "turned", "no corner", "indented", "xlsx", "vast other sheet", "ods"],
)
def test_a_gms_own_sheet_reads_the_same_in_any_layout_and_format(content):
    zoe, dov = party_in(content, BRIGHT)
    assert zoe.newcomer.model_dump(exclude_defaults=True) == {
        "counters": {"HP": (20, 31)},
        "name": "Zoë, the Red",
        "sheet": {"level": 3, "max_hp": 31, "wis": 16, "cha_save_proficient": True, "trauma": 4},
        "disorders": ({"kind": "addiction"},),
    }
    assert dov.newcomer.model_dump(exclude_defaults=True) == {
        "counters": {"HP": (12, 12)},
        "name": "Dov",
        "sheet": {"level": 1, "max_hp": 12, "wis": 8, "cha_save_proficient": False, "trauma": 2},
        "bonds": ({"name": "Mara", "strength": 2},),
    }
    assert zoe.notes + zoe.questions + dov.notes + dov.questions == ()


def test_the_words_of_blades_are_understood_in_buried_secrets():
    text = "PC,Vice,Purveyor,Trauma,Stress,Harm 1\nVale,Gambling,None,Cold,4/9,None\nIo,,,2,,"
    vale, io = party_in(text, BURIED)
    assert vale.newcomer.sheet == {"source": "gaming", "stress": 4}
    assert (vale.newcomer.disorders, io.newcomer.disorders) == (({"kind": "cold"},), ())
    assert io.notes == ("The column “Trauma” is skipped. It has a number, and not names.",)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_header_that_a_game_declares_means_its_own_field(ruleset):
    rules = RULESETS[ruleset]
    for key, field in fields_of(rules.sheet).items():
        assert {meanings(rules)[plain(each)].key for each in (key, *field.headers)} == {key}


def test_a_guessed_header_gives_way_to_a_better_one_and_never_spoils_a_file():
    text = "Name,HP,Max HP,Lvl,Issues\nAkra,3,30,high,Late again"
    [akra], notes = read_characters(as_file(text), BRIGHT)
    assert (akra.newcomer.sheet, akra.newcomer.disorders) == ({"max_hp": 30}, ())
    assert notes == ["Skipped, as “Max HP” is read instead: “HP”."]
    assert [note.split(" is skipped")[0] for note in akra.notes] == [
        "The column “Lvl”",
        "The column “Issues”",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Player\nWill,Ann",
        "Name,Might\nWill,2",
        "Characters\nName\nWill",
        "Name,Age\nWill,3\nB,4",
    ],
)
def test_a_character_called_will_is_no_header(text):
    assert party_in(text, table("strands"))[0].newcomer.name == "Will"


@pytest.mark.parametrize(
    ("scores", "answers"),
    [
        ("3,2", [{"wis": 3, "cha": 2}, {"wis": 16, "cha": 14}]),
        ("+3,12", [{"wis": 3}, {"wis": 16}]),
        ("0,−1", [{"wis": 10, "cha": 8}]),
        ("3,12", []),
    ],
)
def test_what_may_be_modifiers_is_asked_about(scores, answers):
    [akra] = party_in(f"name,wis,cha\nAkra,{scores}", BRIGHT)
    assert [each.sheet for question in akra.questions for each in question.answers] == answers


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Name,A,B\nLevel,1,21\nWis,9,9", "Column 3, row “Level”: Level must be from 1 to 20"),
        (ods({"P": [["name", "trauma"], ["A", date(2026, 4, 9)]]}), "is the date “2026-04-09”"),
        ("name,trauma\nA,9-Apr", "A spreadsheet makes one of “4/9”"),
        (xlsx({"Loot": [["Gold", 3]]}), "No sheet of this workbook has a column headed “name”"),
        (zipped({"notes.txt": "Hello"}), "no workbook that can be read"),
        (xlsx({"Party": ROWS})[:300], "it is damaged"),
        ({"success": True, "data": {"name": "A", "baseHitPoints": 8}}, "from D&D Beyond"),
        ({"stats": [{"id": 1}], "classes": [{"level": 2}]}, "into New character"),
        (b"%PDF-1.7\n\xff\xfe", "a PDF, such as D&D Beyond exports"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named_for_what_it_is(content, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        party_in(content, BRIGHT)
