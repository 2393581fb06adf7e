import pytest

from mechanics.prose import Narrator

WORDING = (
    "{They:turn} on {bond}, and {verb:cry}. {They:are} not {themself}. {Their} nerve fails {them}."
)


@pytest.mark.parametrize(
    ("pronouns", "rest"),
    [
        ("", "They are not themself. Their nerve fails them."),
        ("She / Her", "She is not herself. Her nerve fails her."),
        ("he/they", "He is not himself. His nerve fails him."),
        ("xe/xem/xyr", "Xe is not xemself. Xyr nerve fails xem."),
        ("ask me first", "Akra is not themself. Akra's nerve fails Akra."),
    ],
)
def test_a_passage_names_the_character_once_and_then_uses_their_pronouns(pronouns, rest):
    told = Narrator("Akra", pronouns).say(WORDING, {"bond": "{Mara}"})
    assert told == f"Akra turns on {{Mara}}, and cries. {rest}"


def test_a_later_sentence_of_the_passage_goes_on_with_the_pronoun():
    narrator = Narrator("Akra")
    told = [
        narrator.say(each, {}) for each in ("{Their} nerve goes.", "{They:lash} and {verb:go}.")
    ]
    assert told == ["Akra's nerve goes.", "They lash and go."]


def test_a_name_such_as_her_sister_has_a_capital_only_where_a_sentence_begins():
    told = Narrator("Akra").tell("{They:ring} {bond}. {bond} is out.", {"bond": "Her sister"})
    assert told == "Akra rings her sister. Her sister is out."
