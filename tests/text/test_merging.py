from random import Random

import pytest

from campaign.text.merging import merged


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "expected"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "a\nb\nmine", "a\nb\ntheirs", "a\nb\ntheirs\nmine"),
        ("a\nb", "b", "a\nb\nc", "b\nc"),
        ("owes 5", "owes 6", "owes 7", "owes 7\nowes 6"),
        ("a\nb", "a", "a\nb, or not", "a\nb, or not"),
        ("", "The innkeeper lies", "The inn", "The innkeeper lies"),
        ("", "one\n\ntwo\nthree", "one\n\ntw", "one\n\ntwo\nthree"),
        ("a", "a\nmine", "a\ntheirs\nmine", "a\ntheirs\nmine"),
    ],
)
def test_two_changes_are_both_kept_and_a_repeated_one_is_kept_once(base, mine, theirs, expected):
    assert merged(base, mine, theirs, while_typing=True) == expected


@pytest.mark.parametrize("while_typing", [True, False])
def test_two_additions_with_a_line_in_common_both_stay_whole(while_typing):
    venn, quill = (f"\n\n{name}\nStatus: dead" for name in ("Venn", "Quill"))
    result = merged("Suspects", f"Suspects{quill}", f"Suspects{venn}", while_typing=while_typing)
    assert result == f"Suspects{venn}{quill}"


def test_in_a_form_a_line_that_begins_anothers_is_kept():
    assert merged("a", "a\nAnna is the spy", "a\nAnn") == "a\nAnn\nAnna is the spy"


def test_no_new_line_of_either_side_is_ever_lost():
    random = Random(1)
    for _ in range(300):
        base = [random.choice(["", "a.", "b.", "c."]) for _ in range(random.randrange(6))]
        sides = []
        for who in ("mine", "theirs"):
            lines = [line for line in base if random.random() < 0.7]
            for number in range(3):
                lines.insert(random.randint(0, len(lines)), f"{who} {number}.")
            sides.append("\n".join(lines))
        result = merged("\n".join(base), *sides)
        assert (result.count("mine"), result.count("theirs")) == (3, 3)
