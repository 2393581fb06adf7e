import codecs
import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from mechanics.management.commands.play import Command

LOSS = {"do": "lose", "with": {"points": 4}}


def scenario(*steps, **more):
    return {"name": "Renée's bad night", "ruleset": "willpower", "steps": steps, **more}


@pytest.fixture
def output():
    return StringIO()


@pytest.fixture
def play(tmp_path, output):
    def play(content, *flags):
        file = tmp_path / "night.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command(Command(), *flags, file, stdout=output, no_color=True)
        return output.getvalue().splitlines()

    return play


def test_a_scenario_is_told_as_a_story(play):
    odds = {"odds": "lose", "with": {"points": 1}, "of": "wp"}
    assert play(scenario({**LOSS, "expect": {"wp": 6}}, odds, {"do": "pull_together"})) == [
        "Renée's bad night",
        "  1. The character is shaken. It takes its toll on them (WP down 4, to 6). "
        "They are now Unsteady.",
        "  2. Odds of wp after lose: 5: 1/1",
        "  3. Refused: The character is not being asked for that now.",
        "1 scenario played as expected.",
    ]


@pytest.mark.parametrize(
    ("step", "miss"),
    [
        ({**LOSS, "expect": {"wp": 7}}, "wp: expected 7, got 6"),
        ({**LOSS, "expect": {"pw": 6}}, "pw: expected 6, got nothing"),
        ({**LOSS, "dice": [3], "expect": {"refused": False}}, "refused: expected false, got true"),
        (
            {"odds": "lose", "with": {"points": 1}, "of": "wp", "expect": {}},
            '9: expected nothing, got "1/1"',
        ),
    ],
)
def test_an_unmet_expectation_is_named_and_fails_the_command(play, output, step, miss):
    with pytest.raises(CommandError, match="1 expectation was not met"):
        play(scenario(step))
    assert f"NOT MET {miss}" in output.getvalue()


def test_a_failure_exits_with_1_and_no_traceback(tmp_path, capsys):
    with pytest.raises(SystemExit) as stopped:
        Command().run_from_argv(["manage.py", "play", str(tmp_path / "absent.json")])
    assert stopped.value.code == 1
    assert capsys.readouterr().err.endswith("absent.json: No such file or directory\n")


def test_json_gives_one_line_for_each_scenario_and_checks_nothing(play):
    odds = {"odds": "media", "of": "result"}
    scenarios = [scenario({**LOSS, "expect": {"wp": 99}}), scenario(odds, ruleset="highwayman")]
    first, second = map(json.loads, play(scenarios, "--json"))
    common = {"owed": [], "activities": 0, "bonds": {}, "disorders": [], "state": None}
    own = {"wp": 6, "stage": "unsteady", "xp": 0}
    common |= {"skills": {}, "counters": {}}
    assert first == [{"refused": False, "result": None, **common, **own}]
    assert second == [{"success": "19/20", "failure": "1/20"}]


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_a_file_saved_on_windows_plays_the_same(play, mark, encoding):
    text = json.dumps(scenario(LOSS), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    lines = play(mark + text.encode(encoding))
    assert (lines[0], lines[-1]) == ("Renée's bad night", "1 scenario played as expected.")


@pytest.mark.parametrize(
    ("encoding", "name", "shown"),
    [("ascii", "Renée", rb"Ren\xe9e"), ("utf-8", "\ud83d", rb"\ud83d")],
    ids=["an accent", "half an emoji"],
)
def test_what_the_terminal_cannot_show_is_escaped(tmp_path, monkeypatch, encoding, name, shown):
    terminal, file = BytesIO(), tmp_path / "night.json"
    monkeypatch.setattr("sys.stdout", TextIOWrapper(terminal, encoding, write_through=True))
    file.write_text(json.dumps(scenario(LOSS, name=name)))
    call_command(Command(), file, no_color=True)
    assert terminal.getvalue().splitlines()[0] == shown


def test_a_whole_number_may_be_written_with_a_point(play):
    check = {"do": "check", "dice": [19.0, 1.0], "expect": {"wp": 9.0, "bonds": {"Mara": 2.0}}}
    lines = play(scenario(check, options={"strained_steps": 0.0}, bonds={"Mara": 2}))
    assert lines[-1] == "1 scenario played as expected."


def test_a_die_in_quotes_is_refused_as_text(play):
    assert "not the text “5”" in play(scenario({"do": "check", "dice": ["5", 1]}))[1]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "this is not JSON"),
        (b"\xff\x00\xfe", "this is not JSON"),
        (b"[" * 100_000, "this is not JSON"),
        ({"ruleset": "willpower"}, "scenario 1, steps: this key is needed"),
        (scenario({**LOSS, "expcet": {}}), "steps, 1, expcet: there is no such key"),
        (scenario(None), "steps, 1: this must be an object"),
        (scenario(LOSS, {}), 'steps, 2: a step has either "do", or "odds" and "of"'),
        (scenario(ruleset="chess"), "“chess” is no rule set"),
        (scenario(sheet={"will": 3}), "Will must be from 4 to 16"),
        (scenario(options={"luck": 1}), "no input called “luck”"),
        (scenario({"odds": "check", "of": "luck"}), "“luck” is no reading"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(play, content, reason):
    with pytest.raises(CommandError, match=f"night.json: .*{reason}"):
        play(content)
