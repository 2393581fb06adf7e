import re

import pytest

from campaign.exchange.characters import spreadsheets
from campaign.exchange.characters.parties import read_characters
from mechanics.errors import Refused
from mechanics.registry import RULESETS
from tests.exchange.files import as_file, party_in, readings_of, table

ROAD = table("highwayman")
CLEAN = "name,will_save,psychosis,funds\nZoë Müller,3,2.5,1200\nRenée,-1,0,\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        f'"Road" crew, 2026\n{CLEAN}',
        CLEAN + "Total,2,2.5,1200\n",
        f"```csv\n{CLEAN}-----,---\n```\n",
        "sep=;\nName;WIL save;Psychosis;Funds, in dollars\n"
        "Zoë Müller;+3;2,5;1.200\nRenée;−1;0,0;\n",
        "Name\n,,\n NAME , Will Save ,PSYCHOSIS,funds,\n\n"
        'Zoë Müller,3.0,"2,5","$1,200",\n,,\nRenée,-1,0',
    ],
    ids=[
        "clean",
        "marked",
        "windows",
        "unicode text",
        "mac",
        "titled",
        "summed",
        "pasted",
        "european",
        "untidy",
    ],
)
def test_a_party_reads_the_same_however_it_was_saved(content):
    assert [(each.newcomer.name, each.newcomer.sheet) for each in party_in(content, ROAD)] == [
        ("Zoë Müller", {"will_save": 3, "psychosis": 2.5, "funds": 1200}),
        ("Renée", {"will_save": -1, "psychosis": 0}),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Søren Åberg", "cp1252"),
        ("D’Été", "cp1252"),
        ("Íñigo", "cp1252"),
        ("Иван Петров", "cp1251"),
        ("Vani 👩‍🔧 ✅", "utf-8"),
        ("窖罢棺括窖罢棺括", "utf-8"),
    ],
)
def test_names_survive_their_encoding(name, encoding):
    [reading] = party_in(f"name,psychosis\n{name},3\n".encode(encoding), ROAD)
    assert reading.newcomer.name == name


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_column_of_a_games_template_is_read(ruleset):
    view = table(ruleset)
    party, notes = read_characters(as_file(spreadsheets.template(view) + "Akra\n"), view)
    assert ([each.newcomer.name for each in party], notes) == (["Akra"], [])


def test_present_scores_bonds_and_disorders_are_read():
    view = table("bright-future")
    [reading] = party_in(
        "Name,Charisma,Trauma,Proficient in Charisma saves,Bonds,Long-term issues\n"
        'Akra,14,1,Yes,"Mara: 4, Tom (1); The mill, at night",addiction; Minor: Counts doors\n',
        view,
    )
    now = readings_of(reading, view)
    assert (now["trauma"], reading.newcomer.sheet["cha_save_proficient"]) == (1, True)
    assert now["bonds"] == {"Mara": 4, "Tom": 1, "The mill, at night": 2}
    assert now["disorders"] == ["addiction", "custom_minor"]


def test_choices_phrases_and_conditions_of_ones_own_are_read():
    view = table("buried-secrets")
    [reading] = party_in(
        'name,source,harm_1,conditions\nVale,FAITH,Winded; Bruised,"Cold, Soft; Sleepless"', view
    )
    assert reading.newcomer.sheet == {"source": "faith", "harm_1": ("Winded", "Bruised")}
    assert reading.newcomer.disorders == (
        {"kind": "cold"},
        {"kind": "soft"},
        {"kind": "custom", "name": "Sleepless"},
    )


def test_a_column_with_no_meaning_is_named_as_skipped():
    _, notes = read_characters(as_file("name,Player,Car\nRenée,Ann,Red"), ROAD)
    assert notes == ["Skipped, as not on this game's sheet: “Player” and “Car”."]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Party\n\nname,Wis\nA,9\nB,high", "Row 5, column “Wis”: Wisdom must be a number"),
        ("name,level\nA,21", "Row 2, column “level”: Level must be from 1 to 20"),
        ("name;level\nA;2,5", "Row 2, column “level”: Level must be a whole number"),
        ("name,trauma\nA,30", "Row 2, column “trauma”: Trauma can be"),
        ("name,level\n,2", "Row 2, column “name”: The character needs a name"),
        ("name,cha_save_proficient\nA,maybe", "must be yes or no, not “maybe”"),
        ("name,bonds\nA,Mara; Mara", "Row 2, column “bonds”: A already has a bond with Mara"),
        ("name,disorders\nA,Dread", "write “Minor: Dread” or “Major: Dread”"),
        ("name,level\nA,2,5", "Row 2 has more cells than the header"),
        ('name,level\n"A,2\nB,3', "Row 2 has a quotation mark out of place"),
        ("name,wis,Wisdom\nA,1,2", "“wis” and “Wisdom” mean the same"),
        ("name,insight,prowess,stress\nA,1,2,3", "look like Buried Secrets"),
        ("name,level\n", "only a header"),
        ("who,level\nA,1", "a column headed “name”"),
        ("name\n" + "A\n" * 201, "200 characters at most"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_by_row_and_column(content, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        party_in(content, table("bright-future"))


def test_a_number_that_could_be_read_two_ways_is_not_guessed():
    with pytest.raises(Refused, match="could be 5 or 5000"):
        party_in("name,funds\nRenée,5.000", ROAD)


def test_a_filled_column_with_no_header_is_named_as_skipped():
    _, notes = read_characters(as_file(",name,psychosis,\n,Renée,2,5"), ROAD)
    assert notes == ["Skipped, for want of a header: column 4."]
