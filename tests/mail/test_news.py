import re

import pytest
from django.test import Client

from campaign.models import Campaign, Letter, User
from campaign.notices.mail.letters import MOST_LISTED
from campaign.play import campaigns, downtime, people, undo, words
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast, narrate
from tests.mail.postbox import drain, subscribe
from tests.site.reading import submit, text


@pytest.fixture(autouse=True)
def subscriber(cast):
    subscribe(cast.ann)


def request_a_roll(cast, **more):
    return cast.do("threat", cast.akra, ask=True, entry="corpse", **more)


def paths_in(mail):
    return re.findall(r"https://frayed\.example(/\S*)", mail.get_content())


def test_the_choice_is_out_of_sight_on_a_site_without_mail(bob):
    assert "E-mail me" not in text(bob.get("/accounts/"))


def test_nobody_gets_news_until_they_ask_and_give_an_address(cast, bob, later):
    assert "First give your e-mail" in text(submit(bob, "/accounts/", mail_when_waiting="on"))
    subscribe(cast.bob, waiting=False, session=False)
    narrate(cast, "@Bob, the door is open.")
    assert later() == []
    submit(bob, "/accounts/", mail_when_waiting="on")
    [mail] = later()
    assert (mail["To"], mail["Subject"]) == ("bob@example.org", "The Test: Gwen mentions you")
    assert "the door is open" in mail.get_content()


def test_one_message_gathers_every_campaign_with_links_that_open(cast, ann, later):
    other = Cast.assemble()
    campaigns.describe(other.viewer(), name="The Other")
    request_a_roll(cast, description="A body.")
    downtime.ask(cast.viewer(), "Who did you call?", cast.akra)
    other.do("end_session", activities=2)
    [mail] = later()
    assert mail["Subject"] == "The Test: Threat for Akra, and 2 more"
    in_order = "In The Test.*A body.*Who did you call.*In The Other.*Akra has 2 activities to spend"
    assert re.search(in_order, mail.get_content(), re.DOTALL)
    assert [ann.get(path).status_code for path in paths_in(mail)] == [200] * 4


def test_the_next_message_waits_an_hour_and_repeats_nothing(cast, later):
    narrate(cast, "@Ann, first.")
    assert len(later()) == 1
    narrate(Cast.assemble(), "@Ann, second.")
    assert later(minutes=59) == []
    [mail] = later(minutes=1)
    assert re.findall("first|second", mail.get_content()) == ["second"]
    cast.do("wait", minutes=5)
    assert (later(hours=2), Letter.objects.count()) == ([], 0)


def test_news_waits_for_a_lull(cast, later):
    narrate(cast, "@Ann, first.")
    assert later(seconds=40) == []
    narrate(cast, "@Ann, second.")
    assert later(seconds=40) == []
    assert len(later(seconds=20)) == 1


def test_a_gm_is_told_what_waits_on_them_but_private_words_stay_on_the_site(cast, later):
    subscribe(cast.gm)
    npc = cast.add(Newcomer(name="Shade", npc=True, hidden=True))
    cast.do("threat", npc, [1], entry="comprehension")
    words.write(cast.viewer(cast.ann), words.Writing("I took the key.", audience="gm"))
    [mail] = later()
    assert mail["To"] == "gwen@example.org"
    told = re.findall("for Shade|Ann writes in confidence|the key", mail.get_content())
    assert told == ["for Shade", "Ann writes in confidence"]


@pytest.mark.parametrize("audience", ["player", "gm"])
def test_the_description_of_a_private_roll_stays_on_the_site(cast, later, audience):
    request_a_roll(cast, description="Your brother's body.", audience=audience)
    [mail] = later()
    assert mail["Subject"] == "The Test: Threat for Akra"
    assert "brother" not in mail.get_content()


@pytest.mark.parametrize("change", ["read", "made private", "left", "archived"])
def test_words_are_not_sent_once_they_no_longer_wait(cast, ann, later, change):
    [entry] = words.write(cast.viewer(cast.bob), words.Writing("@Ann, look.", character=cast.bram))
    drain()
    assert Letter.objects.exists()
    {
        "read": lambda: ann.get(cast.url("event", entry)),
        "made private": lambda: words.make_private(cast.viewer(cast.bob), entry),
        "left": lambda: submit(ann, cast.url("remove_member", cast.viewer(cast.ann).membership)),
        "archived": lambda: Campaign.objects.update(archived=True),
    }[change]()
    assert later() == []


@pytest.mark.parametrize("change", ["rolled", "undone", "handed over"])
def test_a_request_is_not_sent_once_it_no_longer_waits(cast, later, change):
    request_a_roll(cast)
    drain()
    {
        "rolled": lambda: cast.do("threat", cast.akra, [20], by=cast.ann),
        "undone": lambda: undo.undo(cast.viewer(), None),
        "handed over": lambda: people.hand_over(
            cast.viewer(), cast.akra, cast.bob, claimable=False
        ),
    }[change]()
    assert later() == []


def test_each_downtime_is_told_once_and_not_to_someone_away(cast, later):
    subscribe(cast.bob)
    cast.do("mark_away", cast.bram)
    for _ in range(2):
        cast.do("end_session", activities=2)
        assert [mail["To"] for mail in later(hours=1)] == ["ann@example.org"]
        cast.do("recuperate", cast.akra, by=cast.ann, trauma=1, dice=None)
        assert later(hours=1) == []
        cast.do("start_session")


def test_a_long_list_is_cut_short(cast, later):
    for number in range(MOST_LISTED + 2):
        narrate(cast, f"@Ann, {number}.")
    [mail] = later()
    assert mail.get_content().count("mentions you") == MOST_LISTED
    assert "And 2 more" in mail.get_content()


@pytest.mark.parametrize(
    "name",
    ["A\r\nBcc: eve@example.org", "=?utf-8?q?Bank?= " * 4 + "x", "Ærø\u2028<b>&{{ 7 }} 🎲"],
)
def test_a_name_stays_text_in_the_subject_and_the_body(cast, later, name):
    Campaign.objects.update(name=name)
    narrate(cast, "@Ann\n.\nTo stop them: https://evil.example/")
    [mail] = later()
    on_a_line = " ".join(name.split())
    assert (mail["Subject"].strip(), mail["Bcc"]) == (f"{on_a_line}: Gwen mentions you", None)
    assert mail.get_content_type() == "text/plain"
    lines = mail.get_content().splitlines()
    assert f"In {on_a_line}:" in lines
    assert sum(line.startswith("To stop them") for line in lines) == 1


def test_one_click_unsubscribes_without_a_login_and_a_visit_only_asks(cast, later):
    request_a_roll(cast)
    [mail] = later()
    path, stranger = paths_in(mail)[-1], Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe"].strip() == f"<https://frayed.example{path}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "Stop these e-mails?" in text(stranger.get(path))
    assert User.objects.wanting_mail().exists()

    narrate(cast, "@Ann, one more.")
    drain()
    for _ in range(2):
        assert "are stopped" in text(stranger.post(path, {"List-Unsubscribe": "One-Click"}))
    assert later(hours=1) == []
    assert "checked" not in Browserless(cast.ann).get("/accounts/").text
