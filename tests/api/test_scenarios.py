import json

import pytest

from campaign.models import Campaign, User
from campaign.store.verifying import disagreements
from mechanics.formats.scenario import play
from mechanics.registry import RULESETS
from tests.api.bot import Bot, answer, detail
from tests.mechanics.test_scenarios import SCENARIOS


def exactly(readings):
    """As JSON, in which 1, 1.0 and true are three things."""
    return json.dumps(readings, sort_keys=True)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: f"{each.ruleset}: {each.name}")
@pytest.mark.exhaustive
def test_a_scenario_reads_the_same_through_the_api(db, scenario):
    bot = Bot(User.objects.create_user("Gwen"))
    new = {"name": "Replay", "ruleset": scenario.ruleset, "options": scenario.options}
    campaign = answer(bot.post("/campaigns", new))
    new = {"name": "Hero", "sheet": scenario.sheet, "bonds": scenario.bonds}
    new |= {"skills": scenario.skills, "counters": scenario.counters}
    character = answer(bot.post(f"/campaigns/{campaign['id']}/characters", new))
    hero = f"/characters/{character['id']}"

    actions_only = [step for step in scenario.steps if step.do]
    for played in play(scenario.but(steps=actions_only), RULESETS):
        step, expected = played.step, dict(played.answer)
        response = bot.post(f"{hero}/actions/{step.do}", {"with": step.inputs, "dice": step.dice})
        refused, result = expected.pop("refused"), expected.pop("result")
        if refused:
            assert detail(response, 422)
            readings = answer(bot.get(hero))["readings"]
        else:
            assert answer(response)["result"] == result
            readings = response.json()["readings"]
        assert exactly(readings) == exactly(expected)

    assert answer(bot.get(hero))["actions"]
    assert list(disagreements(Campaign.objects.get())) == []
