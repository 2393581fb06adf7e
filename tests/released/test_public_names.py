"""The names with which a game is declared, as the docs of a release showed them.

In `public-names.json` a callable has its parameters, with `=` after one that has a default and `*`
before those that go only by keyword. Anything else has null.
"""

import json
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

from mechanics.registry import RULESETS

NAMES = json.loads((Path(__file__).parent / "public-names.json").read_bytes())
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def test_every_public_name_is_where_it_was():
    missing = []
    for name in NAMES["parameters"]:
        try:
            resolve_name(name)
        except (ImportError, AttributeError):
            missing.append(name)
    assert missing == []


@pytest.mark.parametrize("name", [name for name, then in NAMES["parameters"].items() if then])
def test_a_public_callable_takes_the_parameters_that_it_took(name):
    now, then = signature(resolve_name(name)), NAMES["parameters"][name].strip("()").split()
    kinds = {each.kind for each in now.parameters.values()}
    by_keyword_from = next((n for n, each in enumerate(then) if each[0] == "*"), len(then))
    nameless = then[: then.index("/")] if "/" in then else []
    in_order = [each.rstrip("=") for each in then[:by_keyword_from] if each != "/"]
    named = [each for each in then if each not in nameless and each[0] not in "*/"]

    positional = [each.name for each in now.parameters.values() if each.kind in POSITIONAL]
    assert positional[: len(in_order)] == in_order
    # Binding fails for a parameter that is gone, and for one that is newly required.
    now.bind(*nameless, **{each.rstrip("="): None for each in named})
    now.bind(*nameless, **{each: None for each in named if not each.endswith("=")})
    if any(each.startswith("**") for each in then):
        assert Parameter.VAR_KEYWORD in kinds
    if any(each[0] == "*" and each[1:].isidentifier() for each in then):
        assert Parameter.VAR_POSITIONAL in kinds


def test_the_released_games_are_registered_under_their_keys():
    assert set(NAMES["games"]) <= set(RULESETS)
