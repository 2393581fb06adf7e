"""Whatever its shape, a campaign file is read or refused within 300 MB."""

import json
from uuid import UUID

import pytest
from django.db import connection

from campaign.exchange.campaign_file.importing import import_campaign
from campaign.models import User
from mechanics.errors import Refused
from tests.exchange.files import exported
from tests.memory import within_memory

WIDE = "\N{SPIDER}" + "a" * 1990
"""One such character makes Python keep four bytes for each of the others."""
TOO_MUCH = "holds too much"


def with_last_event(file, **values):
    return file | {"events": [*file["events"][:-1], file["events"][-1] | values]}


def with_events(file, more):
    last = file["events"][-1]
    numbered = (
        last | {"seq": seq, "submission": seq, "changes": [], "rolls": [], "facts": []} | values
        for seq, values in enumerate(more, last["seq"] + 1)
    )
    return file | {"events": [*file["events"], *numbered]}


def with_prompts(file, count, *, stated):
    [made] = (each for each in file["events"][-1]["changes"] if each["kind"] == "prompt")
    made = made | {"after": made["after"] | {"note": WIDE}}
    changes = [made | {"id": str(UUID(int=1000 + number))} for number in range(count)]
    file = with_events(file, ({"changes": changes[at : at + 50]} for at in range(0, count, 50)))
    rows = [{"id": each["id"], **each["after"]} for each in changes if stated]
    return file | {"prompts": [*file["prompts"], *rows]}


def with_sheet(file, **values):
    change = file["events"][-1]["changes"][0]
    after = {f"sheet.{name}": value for name, value in values.items()}
    return with_last_event(file, changes=[change | {"after": change["after"] | after}])


def shapes(file):
    """Each with a part of its answer. They stand on both sides of each limit."""
    deep = json.loads("[" * 12 + "]" * 12)
    keys = {f"key{number}": [] for number in range(1000)}
    scene = file["scenes"][0] | {"targets": [{"character": None, "inputs": {"a": [deep] * 15_000}}]}
    fact = {"key": "joined", "data": keys}
    long_once_folded = {"key": "epitaph", "data": {"epitaph": WIDE + "\ufdfa" * 490_000}}
    oft_named = {"character_name": WIDE[:200], "facts": [{"key": "joined", "data": {}}] * 25_000}
    return [
        (file | {"characters": [{}] * 330_000}, "characters, number 1, name"),
        (file | {"characters": [{}] * 1_000_000}, TOO_MUCH),
        (file | {"bonds": [keys] * 250}, "bonds, number 1"),
        (file | {str(number): 0 for number in range(50_000)}, "over 1,000 keys"),
        (file | {"scenes": [scene] * 4}, "imported"),
        (with_last_event(file, rolls=[{}] * 200_000), "rolls, number 1"),
        (with_last_event(file, rolls=[{}] * 600_000), TOO_MUCH),
        (with_last_event(file, facts=[fact] * 80), "facts, number 1"),
        (with_sheet(file, junk=[{}] * 100_000), TOO_MUCH),
        (with_events(file, [{"result": WIDE * 900}] * 25), "imported"),
        (with_events(file, [{"facts": [long_once_folded]}]), "imported"),
        (with_events(file, [oft_named]), "tells more than 500,000 characters"),
        (with_prompts(file, 4500, stated=True), "imported"),
        (with_prompts(file, 8000, stated=False), TOO_MUCH),
    ]


def answers_to(paths, database):
    connection.settings_dict["NAME"] = database
    return [answer_to(path) for path in paths]


def answer_to(path):
    try:
        with path.open("rb") as file:
            import_campaign(file, User.objects.get(username="Otto")).campaign.delete()
    except Refused as refusal:
        return refusal.reason
    return "imported"


@pytest.mark.exhaustive
def test_a_file_of_any_shape_is_read_or_refused_within_300_mb(transactional_db, played, tmp_path):
    expected = {}
    for number, (file, answer) in enumerate(shapes(json.loads(exported(played.viewer())))):
        path = tmp_path / f"{number}.json"
        path.write_bytes(json.dumps(file, ensure_ascii=False, separators=",:").encode())
        expected[path] = answer
    answers = within_memory(300, answers_to, list(expected), connection.settings_dict["NAME"])
    for answer, part in zip(answers, expected.values(), strict=True):
        assert part in answer
