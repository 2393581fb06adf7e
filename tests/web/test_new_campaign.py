from campaign.models import Campaign
from mechanics.creation import Newcomer
from tests.cast import Browserless
from tests.site.reading import form_in, submit, text


def test_any_user_creates_a_campaign_once_with_its_games_options(cast):
    otto = Browserless(cast.outsider)
    typed = {
        "name": "Deep",
        "ruleset": "strands",
        "strands-rest_days": 5,
        "willpower-activities": "x",
    }
    form = form_in(otto.get("/campaigns/new/")) | typed
    for _ in range(2):
        otto.post("/campaigns/new/", form)
    made = Campaign.objects.get(name="Deep")
    assert (made.ruleset, made.options["rest_days"], made.memberships.get().is_gm) == (
        "strands",
        5,
        True,
    )


def test_an_ongoing_campaign_moves_in_and_nothing_falls_due_for_earlier_time(cast, gm):
    present = {
        "ongoing": "on",
        "week": 9,
        "day": 2,
        "time": "14:00",
        "session": 12,
        "phase": "downtime",
    }
    submit(gm, "/campaigns/new/", name="Old road", ruleset="highwayman", **present)
    cast.campaign_id = Campaign.objects.get(name="Old road").id
    rider = cast.add(Newcomer(name="Rider", sheet={"psychosis": 12.5}))
    cast.do("wait", minutes=60)
    assert cast.readings(rider)["owed"] == []
    page = text(gm.get(cast.url("campaign")))
    assert all(s in page for s in ("Downtime after game session 12", "week 9, day 2, 15:00"))
