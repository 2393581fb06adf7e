"""One-time keys that the release stored still hold after an upgrade.

`keyed-0001.sqlite3.xz` is a site to which the release was sent `keyed-requests.json`, which also
has the first answers. Neither is ever remade. The tokens in it open only that database.
"""

import json

import pytest

from tests.released.retrying import RECORDED, save_retries
from tests.released.sites import call_in, restored

REQUESTS = json.loads(RECORDED.read_bytes())["requests"]
TO_THE_API = [name for name, request in REQUESTS.items() if isinstance(request["body"], str)]
FORMS = [name for name in REQUESTS if name not in TO_THE_API]


@pytest.fixture(scope="module")
def retried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keyed")
    call_in(restored("keyed-0001.sqlite3.xz", folder), save_retries, str(folder / "found.json"))
    return json.loads((folder / "found.json").read_bytes())


@pytest.mark.parametrize("name", TO_THE_API)
@pytest.mark.exhaustive
def test_a_request_repeated_across_the_upgrade_is_refused_and_does_not_act_again(retried, name):
    again = retried["repeated"][name]
    assert (again["status"], again["acted"]) == (409, False), again["answer"]


@pytest.mark.parametrize("name", TO_THE_API)
def test_a_stored_key_with_other_content_is_a_conflict(retried, name):
    changed = retried["changed"][name]
    assert (changed["status"], changed["acted"]) == (409, False), changed["answer"]


@pytest.mark.parametrize("name", FORMS)
def test_a_form_that_is_sent_again_does_not_act_again(retried, name):
    again = retried["repeated"][name]
    assert (again["status"] < 500, again["acted"]) == (True, False)


@pytest.mark.parametrize("name", [name for name in FORMS if "other" in REQUESTS[name]])
def test_a_forms_stored_key_with_other_content_is_refused(retried, name):
    changed = retried["changed"][name]
    assert (changed["status"], changed["acted"]) == (REQUESTS[name]["refused_with"], False)


def test_undoing_a_scene_that_the_release_played_returns_it_to_the_plan(retried):
    assert retried["planned before"] == []
    assert retried["undo"]["status"] == 200
    assert retried["planned after"] == ["The crypt"]
