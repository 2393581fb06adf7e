import re
from importlib import import_module

import pytest
from django.apps import apps

from campaign.models import InboxItem
from campaign.play import actions, downtime, people, undo, words
from campaign.visible import timeline
from mechanics.actions import Command
from tests.cast import Browserless, Cast, narrate
from tests.site.reading import Page, source, text


def count(client):
    return int(re.search(r"Inbox ?(\d*)", text(client.get("/accounts/")))[1] or 0)


def confide(cast, said="I took the key."):
    return words.write(cast.viewer(cast.ann), words.Writing(said, audience="gm"))[0]


def reply_in_place(client, said):
    page = Page(source(client.get("/inbox/")))
    action = next(attrs["action"] for tag, attrs in page.tags if tag == "form")
    return client.post(action, page.forms[0] | {"text": said})


def test_a_confidence_outlasts_other_pages_and_the_game_session_until_it_is_opened(cast, gm):
    entry = confide(cast)
    cast.do("end_session")
    for name in ("campaign", "screen", "timeline", "digest"):
        gm.get(cast.url(name))
    gm.post("/read/")
    assert "Ann writes in confidence The Test I took the key." in text(gm.get("/"))
    assert (count(gm), count(Browserless(cast.bob))) == (1, 0)
    gm.get(cast.url("event", entry))
    assert count(gm) == 0


def test_one_list_holds_every_campaign_and_opening_one_thing_leaves_the_rest(cast, gm):
    first = confide(cast)
    confide(Cast.assemble("strands"), "I lied.")
    assert re.search("I lied.*I took the key", text(gm.get("/inbox/")))
    gm.get(cast.url("event", first))
    assert re.findall("I lied|I took", text(gm.get("/inbox/"))) == ["I lied"]


def test_a_reply_in_place_is_as_private_as_what_it_answers_and_shows_its_context(cast, gm, ann):
    confide(cast)
    assert reply_in_place(gm, "Keep it hidden.").url == "/inbox/"
    assert count(gm) == 0
    assert re.search("Gwen replies I took the key.*Keep it hidden", text(ann.get("/inbox/")))
    assert "Keep it" not in text(Browserless(cast.bob).get(cast.url("timeline") + "?kind=comment"))
    reply_in_place(ann, "I will.")
    assert re.search("I took the key.*Keep it hidden.*I will", text(gm.get("/inbox/")))


def test_an_empty_reply_is_refused_and_the_item_stays(cast, gm):
    confide(cast)
    assert (reply_in_place(gm, " ").status_code, count(gm)) == (422, 1)


def test_a_reply_reaches_the_author_the_player_and_those_in_the_thread(cast, gm, ann):
    [roll], bob = cast.do("threat", cast.akra, [20], entry="corpse"), Browserless(cast.bob)
    words.comment(cast.viewer(cast.bob), roll, "Close one.")
    assert [count(each) for each in (gm, ann, bob)] == [1, 1, 0]
    words.comment(cast.viewer(cast.ann), roll, "Too close.")
    assert [count(each) for each in (gm, ann, bob)] == [1, 1, 1]


def test_dismissing_keeps_what_was_said_after_the_page_was_drawn(cast, gm):
    entry = narrate(cast, "Rain.")
    [first] = words.comment(cast.viewer(cast.ann), entry, "Again?")
    [second] = words.comment(cast.viewer(cast.bob), entry, "Always.")
    gm.post(cast.url("dismiss", first))
    assert "Bob replies" in text(gm.get("/inbox/"))
    gm.post(cast.url("dismiss", second))
    assert count(gm) == 0


def test_a_mention_takes_a_username_or_a_characters_name_and_nothing_longer(cast, ann):
    bob = Browserless(cast.bob)
    narrate(cast, "Write to someone@ann.example, or to @Annette.")
    assert count(ann) == 0
    narrate(cast, "@ann, look at @BRAM's hands.")
    assert (count(ann), count(bob)) == (1, 1)
    cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse", description="@Akra knew.")
    assert (count(ann), count(bob)) == (2, 1)


def test_a_mention_waits_until_it_may_be_read_and_an_edit_does_not_repeat_it(cast, ann):
    entry = narrate(cast, "@Ann is being followed.", audience="gm")
    assert not InboxItem.objects.exists()
    words.reveal(cast.viewer(), entry)
    assert count(ann) == 1
    ann.get(cast.url("event", entry))
    words.reword(cast.viewer(), entry, "", "@Ann and @Bob are being followed.")
    assert (count(ann), count(Browserless(cast.bob))) == (0, 1)


def test_an_item_goes_when_it_may_no_longer_be_read(cast, ann):
    entry = narrate(cast, "@Ann, the vault.")
    words.make_private(cast.viewer(), entry)
    assert (count(ann), "vault" in text(ann.get("/inbox/"))) == (0, False)
    member = cast.viewer(cast.ann).membership
    people.promote(cast.viewer(), member)
    words.write(cast.viewer(cast.bob), words.Writing("I am the mole.", audience="gm"))
    assert "mole" in text(ann.get("/inbox/"))
    people.demote(cast.viewer(), member)
    assert (count(ann), "mole" in text(ann.get("/inbox/"))) == (0, False)


def test_viewing_as_a_player_clears_nothing_of_theirs(cast, gm, ann):
    entry = narrate(cast, "@Ann, the vault.")
    gm.post(cast.url("view_as", cast.viewer(cast.ann).membership))
    gm.get(cast.url("event", entry))
    assert count(ann) == 1


def test_a_flag_waits_until_its_roll_is_dealt_with_and_an_upgrade_finds_open_ones(cast, gm):
    rolls = [cast.do("threat", cast.akra, [20], entry="corpse")[0] for _ in range(3)]
    for number, roll in enumerate(rolls):
        words.flag(cast.viewer(cast.ann), roll, f"Slip {number}.")
    words.dismiss_flag(cast.viewer(), rolls[0])
    undo.undo(cast.viewer(), rolls[2])
    assert re.findall(r"Slip \d", text(gm.get("/inbox/"))) == ["Slip 1"]
    InboxItem.objects.all().delete()
    import_module("campaign.migrations.0012_open_flags").tell_gms_of_open_flags(apps, None)
    assert re.findall(r"Slip \d", text(gm.get("/inbox/"))) == ["Slip 1"]


def test_a_comment_on_its_own_says_what_it_answers_and_has_reply(cast, ann):
    entry = narrate(cast, "The bridge is out.")
    [comment] = words.comment(cast.viewer(cast.bob), entry, "We swim.")
    for url in ("/", cast.url("event", comment), cast.url("timeline") + "?q=swim"):
        assert re.search("In reply to The bridge is out. We swim.*Reply", text(ann.get(url)))


def test_coming_back_shows_the_recaps_and_scenes_and_going_away_again_erases_nothing(cast, ann):
    narrate(cast, "Before she left.")
    cast.do("mark_away", cast.akra)
    narrate(cast, "The mill burns.")
    narrate(cast, "A zeppelin.", audience="gm")
    cast.do("end_session", recap="They fled north.")
    for action in ("mark_back", "mark_away", "mark_back"):
        cast.do(action, cast.akra)
    assert count(ann) == 1
    assert "They fled north." in text(ann.get(cast.url("character", cast.akra))).split("Scores")[0]
    [link] = [each for each in Page(source(ann.get("/inbox/"))).links if "/missed/" in each]
    page = text(ann.get(link))
    assert re.findall("Before she|mill burns|zeppelin|fled north", page) == [
        "fled north",
        "mill burns",
    ]
    assert count(ann) == 0


def test_the_digest_says_when_it_is_cut_and_leads_to_the_rest(cast, gm, monkeypatch):
    monkeypatch.setattr("campaign.visible.timeline.LONG_PAGE", 2)
    cast.do("end_session")
    for number in range(3):
        confide(cast, f"Night {number}.")
    first = gm.get(cast.url("digest"))
    assert re.findall(r"Night \d|more than fits", text(first)) == [
        "Night 2",
        "Night 1",
        "more than fits",
    ]
    [link] = [each for each in Page(source(first)).links if each.startswith("?before")]
    rest = text(gm.get(cast.url("digest") + link))
    assert re.findall(r"Night \d|more than fits", rest) == ["Night 0"]


def test_a_long_absence_leads_on_to_the_rest_of_what_was_missed(cast, ann, monkeypatch):
    monkeypatch.setattr("campaign.visible.timeline.LONG_PAGE", 3)
    cast.do("mark_away", cast.akra)
    for number in range(4):
        narrate(cast, f"Night {number}.")
    cast.do("mark_back", cast.akra)
    first = ann.get(cast.url("missed", cast.akra))
    [link] = [each for each in Page(source(first)).links if each.startswith("?after")]
    rest = ann.get(cast.url("missed", cast.akra) + link)
    assert re.findall(r"Night (\d)", text(first) + text(rest)) == ["0", "1", "2", "3"]


def be_away(cast, happening, recap):
    cast.do("mark_away", cast.akra)
    narrate(cast, happening)
    if recap:
        cast.do("end_session", recap=recap)
    cast.do("mark_back", cast.akra)


def test_a_second_absence_tells_only_itself_and_leads_to_the_first(cast, ann):
    be_away(cast, "The mill burns.", "They fled north.")
    ann.get(cast.url("missed", cast.akra))
    be_away(cast, "The dam breaks.", "")
    assert "While Akra was away" not in text(ann.get(cast.url("character", cast.akra)))
    second = ann.get(cast.url("missed", cast.akra))
    assert re.findall("mill|fled|dam breaks", text(second)) == ["dam breaks"]
    [link] = [each for each in Page(source(second)).links if each.startswith("?return")]
    first = ann.get(cast.url("missed", cast.akra) + link)
    assert re.findall("mill|fled|dam breaks", text(first)) == ["fled", "mill"]


def doing(cast):
    cast.do("end_session")
    return downtime.do(cast.viewer(cast.ann), cast.akra, "She digs.")[0]


def attach_a_threat(cast, event, *, ask=False):
    inputs = {"entry": "corpse", "description": "The earth groans."}
    command = Command("threat", str(cast.akra.id), inputs, ask=ask)
    actions.perform(cast.viewer(), [command], follows=event)


def test_a_doing_waits_in_the_digest_until_a_change_answers_it_and_again_after_undo(cast, gm):
    def waits():
        listed = text(gm.get(cast.url("digest"))).split("Waiting for you")[1]
        listed = re.split("Yet to act|What the players did", listed)[0]
        return listed.strip(), count(gm)

    event = doing(cast)
    assert waits() == ("Akra does something else", 1)
    command = Command("mark_away", str(cast.akra.id), {})
    actions.perform(cast.viewer(), [command], follows=event)
    assert waits() == ("Nothing.", 0)
    undo.undo(cast.viewer(), None)
    assert waits() == ("Akra does something else", 1)


def test_a_new_co_gm_finds_the_doings_that_wait(cast, bob):
    doing(cast)
    people.promote(cast.viewer(), cast.viewer(cast.bob).membership)
    assert "Akra does something else" in text(bob.get("/inbox/"))


def test_an_answer_and_its_roll_are_one_item_even_if_the_answer_was_read_first(cast, ann):
    event = doing(cast)
    [answer] = downtime.answer(cast.viewer(), event, "She finds a door.")
    ann.post(cast.url("dismiss", answer))
    attach_a_threat(cast, event)
    downtime.answer(cast.viewer(), event, "It opens.")
    assert count(ann) == 1
    page = ann.get("/inbox/")
    assert re.search("She digs.*finds a door.*earth groans.*It opens", text(page))
    ann.post(
        next(a["action"] for _, a in Page(source(page)).tags if "dismiss" in a.get("action", ""))
    )
    assert count(ann) == 0


@pytest.mark.parametrize("ask", [False, True])
def test_an_attached_rolls_description_is_signed_by_the_gm(cast, ann, ask):
    attach_a_threat(cast, doing(cast), ask=ask)
    if ask:
        prompt = cast.campaign.prompts.get(requested=True)
        command = Command("threat", str(cast.akra.id), prompt=str(prompt.id))
        actions.perform(cast.viewer(cast.ann), [command])
    for name in ("timeline", "chronicle"):
        page = text(ann.get(cast.url(name)))
        assert "The earth groans. — The GM" in page
    assert ["She digs."] in [scene.texts for scene in timeline.lately(cast.viewer(cast.ann), 5)]


def test_a_gm_who_is_made_a_player_is_no_longer_asked_for_answers(cast, bob):
    member = cast.viewer(cast.bob).membership
    cast.do("end_session")
    downtime.do(cast.viewer(cast.ann), cast.akra, "I dig.")
    counts = []
    for change in (people.promote, people.demote, people.promote):
        change(cast.viewer(), member)
        counts.append(count(bob))
    assert counts == [1, 0, 1]
