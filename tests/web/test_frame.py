import re
from html import unescape

from campaign.models import Membership
from campaign.play import campaigns, safety
from tests.site.reading import source, text


def poll_in(response):
    return unescape(re.search(r'hx-get="(/poll/.*?)"', source(response))[1])


def test_a_poll_answers_204_until_there_is_something_new(cast, ann):
    address = poll_in(ann.get(cast.url("campaign")))
    assert ann.get(address).status_code == 204
    cast.do("wait", minutes=1)
    assert "frayed:changed" in ann.get(address)["HX-Trigger"]


def test_another_campaigns_news_changes_a_pages_frame_and_reloads_only_home(cast, ann):
    other = campaigns.begin(cast.gm, "Elsewhere", "willpower")
    Membership.objects.create(campaign=other.campaign, user=cast.ann)
    page, home = (poll_in(ann.get(url)) for url in (cast.url("campaign"), "/"))
    safety.raise_x_card(other)
    answer = ann.get(page)
    assert "HX-Trigger" not in answer
    assert "X-card in Elsewhere." in text(answer)
    assert ann.get(poll_in(answer)).status_code == 204
    assert "frayed:changed" in ann.get(home)["HX-Trigger"]


def test_under_a_server_with_no_streams_a_page_asks_for_none(cast, ann):
    assert "data-stream" not in source(ann.get("/"))
    assert ann.get("/stream/").status_code == 204


def test_a_page_under_a_tab_marks_that_tab(cast, gm):
    def marked(url):
        return re.findall(r'aria-current="(\w+)">([\w ]+)</a>', source(gm.get(url)))

    assert marked(cast.url("plan")) == [("page", "Plan")]
    assert marked(cast.url("forecast")) == [("true", "Plan")]
    assert marked(cast.akra.get_absolute_url()) == [("true", "Party")]
    assert marked(cast.campaign.pages.get().get_absolute_url()) == [("true", "World")]
