"""Tables as books, spreadsheets and Markdown give them, in house rules and in the editor."""

import pytest

from campaign.visible.known import known_to
from campaign.web.game_editor import drafts
from campaign.web.game_editor.rows import pasted_rows
from campaign.web.rules import pasting
from mechanics.custom.starters import STARTERS
from mechanics.errors import Refused


def pasted(cast, table, lines):
    gm = cast.viewer()
    [found] = [each for each in gm.rules.tables if each.key == table]
    return pasting.read(known_to(gm).view, found, lines)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("100 eyes in the dark | Unnatural | 4", ["100 eyes in the dark"]),
        ("3 witches | Unnatural | 4\n100 eyes | Trauma | 1", ["3 witches", "100 eyes"]),
        ("1 Witches | Unnatural | 4\n2 Eyes | Trauma | 1", ["Witches", "Eyes"]),
        ("7\tWitches\tUnnatural\t4", ["Witches"]),
        ("101 | Unnatural | 4", ["101"]),
        ("Threat\tAspect\tLevel\nWitches\tUnnatural\t4", ["Witches"]),
        ("| d6 | What |\n|---|:--|\n| 1-2 | 100 eyes |\n| 3+ | Witches |", ["100 eyes", "Witches"]),
    ],
)
def test_a_number_is_dropped_only_where_it_counts_the_lines(cast, lines, names):
    assert [row["name"] for row in pasted(cast, "threats", lines).values()] == names


def test_a_level_can_be_named_by_its_number_alone(cast):
    rows = pasted(cast, "levels", "1 | 10 | 0 | 1\n2 | 19 | 0 | 3")
    assert {key: row["dc"] for key, row in rows.items()} == {"1": 10, "2": 19}


@pytest.mark.parametrize("between", [" ", "\t", " | "])
def test_the_editor_keeps_each_lines_numbers(between):
    lines = ["d6\tPanic", "1-2 You freeze", "3-5 You flee", "6+ You faint"]
    assert pasted_rows("\n".join(line.replace(" ", between, 1) for line in lines)) == [
        {"low": 1, "high": 2, "text": "You freeze"},
        {"low": 3, "high": 5, "text": "You flee"},
        {"low": 6, "text": "You faint"},
    ]


def test_the_editor_refuses_a_list_that_is_only_partly_numbered():
    with pytest.raises(Refused, match="Line 3 has no number"):
        pasted_rows("1-2 You freeze\n3-5 You flee\nYou faint")


def test_the_editor_refuses_a_threshold_that_its_score_cannot_reach():
    content = drafts.content_of(STARTERS["stress-and-trauma"])
    assert not drafts.checked(content).problems
    threshold = content["thresholds"][0]
    threshold["value"] = "10"
    [problem] = drafts.checked(content).problems
    assert problem.path == ("thresholds", 0, "value")
    assert "so it is never 10" in problem.message
