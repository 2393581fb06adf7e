"""What wakes a former member's tabs, and what their poll gives away."""

from uuid import uuid4

import pytest

from campaign.play import deleting, people
from campaign.serving.stamp_watch import StampWatch
from tests.cast import Browserless
from tests.site.reading import text


@pytest.mark.parametrize("change", ["removed", "deleted"])
def test_losing_a_campaign_wakes_the_persons_streams_once(cast, change):
    watch = StampWatch()
    watch.moved()
    if change == "removed":
        people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    else:
        deleting.delete(cast.viewer())
    assert cast.ann.id in watch.moved()
    assert watch.moved().keys() == set()


def test_an_outsiders_poll_does_not_tell_whether_a_campaign_exists(cast):
    def answer(campaign):
        asked = {"campaign": campaign, "role": "gm"}
        return text(Browserless(cast.outsider).get("/poll/", asked, follow=True))

    people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    assert answer(cast.campaign_id) == answer(uuid4())
    assert "deleted" not in answer("no id at all")
