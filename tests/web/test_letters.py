"""Bonds write back: the Digest's prompts, sending now or later, replying and sharing."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Event, Page, TimedLetter
from campaign.play import campaigns, downtime, fates, letters, people, undo, words
from campaign.visible.bond_strains import Strain, strained_bonds
from campaign.visible.bonds import tie_of
from campaign.visible.known import known_to
from campaign.visible.waiting import waiting_for
from campaign.web.shared.drawing.letter_prompts import prompts_for
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.mail.postbox import news_in_words
from tests.pictures import illustrate
from tests.push.service import push_in_words
from tests.site.reading import source, submit, text

TITLE, WORDS, REPLY = "A voicemail from Mara", "The boiler is out again.", "Home by Friday."


def a_letter(cast, title=TITLE, words_=WORDS):
    return letters.Letter(cast.akra.bonds.get(), title, words_)


def sent(cast):
    return letters.send(cast.viewer(), a_letter(cast))[0]


def timed(cast, days=2):
    letters.send_later(cast.viewer(), a_letter(cast), timezone.now() + timedelta(days=days))
    return TimedLetter.objects.get()


def comes_due():
    TimedLetter.objects.update(send_at=timezone.now() - timedelta(days=3))


def strains(cast):
    return {e.tie.bond.name: e.strain for e in strained_bonds(known_to(cast.viewer()))}


def headlines(cast, user):
    return [each.headline for each in waiting_for([cast.viewer(user)]) if each.addressed]


def blame(cast):
    cast.do("threat", cast.akra, [1], entry="comprehension")
    cast.do("snap_response", cast.akra, by=cast.ann, response="blame")
    cast.do("blame", cast.akra, [1], by=cast.ann, bond="Mara")


def test_the_digest_says_nothing_of_home_until_there_is_a_reason(cast, gm):
    assert "Word from home" not in text(gm.get(cast.url("digest")))


def test_a_blamed_bond_is_in_the_digest_with_its_history_and_a_prompt_until_it_writes(cast, gm):
    blame(cast)
    page = text(gm.get(cast.url("digest")))
    tie = tie_of(known_to(cast.viewer()), cast.akra.id, cast.akra.bonds.get().id)
    assert "blamed A bond of Akra Game session 1" in page
    assert prompts_for(tie, Strain.BLAMED, 1)[0] in page
    sent(cast)
    assert strains(cast) == {}


def test_undoing_the_blame_takes_away_the_reason(cast):
    blame(cast)
    undo.undo(cast.viewer(), None)
    assert strains(cast) == {}


def test_a_bond_is_untended_after_two_quiet_game_sessions_and_not_once_tended(cast):
    cast.do("end_session")
    for expected in ({}, {"Mara": Strain.UNTENDED}):
        cast.do("start_session")
        cast.do("end_session", activities=1)
        assert strains(cast) == expected
    cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    assert strains(cast) == {}


def test_leaning_on_a_bond_twice_wears_it_thin(db):
    cast = Cast.assemble("agents")
    for expected in (Strain.LEANED_ON, Strain.WORN_THIN):
        cast.do("sanity", cast.akra, [98, 2], entry="own", loss="0/1d4", source="unnatural")
        cast.do("take_loss", cast.akra, [1], by=cast.ann, bond="Mara")
        assert strains(cast) == {"Mara": expected}


def test_every_prompt_is_filled_in_and_asks_a_question(cast):
    tie = tie_of(known_to(cast.viewer()), cast.akra.id, cast.akra.bonds.get().id)
    prompts = [each for strain in (*Strain, None) for each in prompts_for(tie, strain, 1)]
    assert len(set(prompts)) == len(prompts)
    assert all("Mara" in each and "?" in each and "{" not in each for each in prompts)
    assert prompts_for(tie, None, 1)[0] != prompts_for(tie, None, 2)[0]


def test_a_letter_reaches_its_player_alone_with_the_writers_face(cast, gm, ann, bob):
    illustrate(cast.viewer(), Page.objects.get())
    url = cast.url("write_letter", cast.akra.bonds.get())
    assert 'value="A letter from Mara"' in source(gm.get(url))
    for _ in range(2):
        gm.post(url, {"title": TITLE, "text": WORDS, "once": "k"})
    assert Event.objects.filter(action=Event.LETTER).count() == 1
    inbox = source(ann.get("/inbox/"))
    assert WORDS in inbox
    assert str(Page.objects.get().picture_id) in inbox
    mail = news_in_words(cast.ann)
    assert TITLE in mail
    assert WORDS not in mail
    assert "Something waits for you" in push_in_words(cast.ann)
    assert WORDS not in source(bob.get(cast.url("timeline")))
    assert headlines(cast, cast.bob) == []


def test_a_hidden_writer_keeps_their_true_name_and_face(cast, gm, ann):
    illustrate(cast.viewer(), Page.objects.get())
    Page.objects.update(name="The impostor", audience="gm", keeper=None)
    campaigns.describe(cast.viewer(), pitch="Anew.")
    form = source(gm.get(cast.url("write_letter", cast.akra.bonds.get())))
    assert 'value="A letter from Mara"' in form
    sent(cast)
    inbox = source(ann.get("/inbox/"))
    assert WORDS in inbox
    assert str(Page.objects.get().picture_id) not in inbox


def test_a_timed_letter_waits_for_its_day_and_goes_once(cast, gm, ann):
    when = f"{timezone.now() + timedelta(days=2):%Y-%m-%d %H:%M}"
    form = {"title": TITLE, "text": WORDS, "send_at": when, "once": "k"}
    for _ in range(2):
        gm.post(cast.url("write_letter", cast.akra.bonds.get()), form)
    letters.send_due()
    assert TITLE in text(gm.get(cast.url("digest")))
    assert headlines(cast, cast.ann) == []
    comes_due()
    was_active = cast.campaign.gm_active_at
    letters.send_due()
    letters.send_due()
    assert headlines(cast, cast.ann) == [TITLE]
    assert not TimedLetter.objects.exists()
    assert cast.campaign.gm_active_at == was_active


def test_a_letter_whose_day_passed_while_nothing_ran_is_there_on_the_next_page(cast, ann):
    timed(cast)
    comes_due()
    assert WORDS in text(ann.get("/inbox/"))


def test_a_time_that_has_passed_is_refused_and_the_words_are_kept(cast, gm):
    form = {"title": TITLE, "text": WORDS, "send_at": "2020-01-01 10:00"}
    refused = gm.post(cast.url("write_letter", cast.akra.bonds.get()), form)
    assert refused.status_code == 422
    assert "That time has passed" in source(refused)
    assert WORDS in source(refused)
    assert not TimedLetter.objects.exists()


def test_a_timed_letter_can_be_changed_sent_early_or_thrown_away(cast, gm):
    url = cast.url("change_letter", timed(cast))
    submit(gm, url, text="Never mind the boiler.")
    assert TimedLetter.objects.get().text == "Never mind the boiler."
    submit(gm, url, now="")
    assert Event.objects.get(action=Event.LETTER).text == "Never mind the boiler."
    late = gm.post(url, {"title": TITLE, "text": "From another tab."})
    assert "sent or thrown away" in source(late)
    assert "From another tab." in source(late)
    gm.post(cast.url("throw_letter_away", timed(cast)))
    assert not TimedLetter.objects.exists()


@pytest.mark.parametrize("gone", ["writer", "reader"])
def test_a_letter_from_or_to_the_dead_is_held_for_the_gm(cast, gm, gone):
    timed(cast)
    if gone == "writer":
        fates.mark(cast.viewer(), Page.objects.get(), "dead")
    else:
        cast.do("leave_play", cast.akra, fate="dead")
    comes_due()
    assert "Held back" in text(gm.get(cast.url("digest")))
    assert TimedLetter.objects.get().held
    assert not Event.objects.filter(action=Event.LETTER).exists()


def test_a_letter_goes_though_its_author_is_no_longer_a_gm(cast):
    timed(cast)
    TimedLetter.objects.update(author=cast.outsider)
    comes_due()
    letters.send_due()
    assert Event.objects.get(action=Event.LETTER).author == cast.gm


def test_no_letter_goes_while_the_campaign_is_archived(cast, ann):
    timed(cast)
    campaigns.describe(cast.viewer(), archived=True)
    comes_due()
    assert WORDS not in text(ann.get("/inbox/"))
    campaigns.describe(cast.viewer(), archived=False)
    assert WORDS in text(ann.get("/inbox/"))


def test_letters_sent_and_unsent_are_in_the_campaign_file(cast):
    downtime.answer(cast.viewer(cast.ann), sent(cast), REPLY)
    when = timed(cast).send_at
    file = exported(cast.viewer())
    copy = imported(file, cast.gm)
    assert exported(copy) == file
    kept = copy.campaign.timed_letters.get()
    assert (kept.text, kept.send_at, kept.bond.campaign) == (WORDS, when, copy.campaign)


def test_a_reply_settles_the_letter_and_the_exchange_is_one_scene_on_the_writers_page(cast, ann):
    letter = sent(cast)
    ann.get(letter.get_absolute_url())
    assert headlines(cast, cast.ann) == [TITLE]
    submit(ann, cast.url("reply_to_letter", letter), text=REPLY)
    assert (headlines(cast, cast.ann), headlines(cast, cast.gm)) == ([], ["Ann answers"])
    assert f"{TITLE} {WORDS} {REPLY} — Akra" in text(ann.get(Page.objects.get().get_absolute_url()))


@pytest.mark.parametrize(
    ("game", "action"),
    [
        ("bright-future", "tend_bond"),
        ("agents", "responsibilities"),
        ("investigators", "self_help"),
    ],
)
def test_a_reply_can_be_the_games_own_home_scene(db, game, action):
    cast = Cast.assemble(game)
    cast.do("end_session", activities=1)
    ann, letter = Browserless(cast.ann), sent(cast)
    assert f'value="{action}"' in source(ann.get("/inbox/"))
    submit(ann, cast.url("reply_to_letter", letter), text=REPLY, home_scene=action)
    played = Event.objects.get(action=action)
    assert (played.text, played.audience, played.follows) == (REPLY, "player", letter)
    assert cast.state.characters[str(cast.akra.id)].activities == 0
    assert headlines(cast, cast.ann) == []
    page = text(ann.get(Page.objects.get().get_absolute_url()))
    assert f"{REPLY} — Akra" in page
    assert page.count(REPLY) == 1


def test_a_reply_can_be_a_downtime_activity_which_the_gm_answers_in_the_same_scene(cast, ann):
    cast.do("end_session")
    submit(ann, cast.url("reply_to_letter", sent(cast)), text=REPLY, activity="on")
    assert headlines(cast, cast.gm) == ["Akra does something else"]
    downtime.answer(cast.viewer(), Event.objects.get(action=Event.SOMETHING_ELSE), "She waits up.")
    assert f"{WORDS} {REPLY} — Akra She waits up. — The GM" in text(ann.get(cast.url("timeline")))


def test_a_home_scene_that_is_no_longer_open_is_refused_and_the_reply_is_kept(cast, ann):
    refused = submit(
        ann, cast.url("reply_to_letter", sent(cast)), text=REPLY, home_scene="tend_bond"
    )
    assert refused.status_code == 422
    assert REPLY in source(refused)
    assert headlines(cast, cast.ann) == [TITLE]


@pytest.mark.parametrize("sharer", ["gm", "ann"])
def test_either_can_share_the_exchange_which_then_is_in_the_book(cast, bob, sharer):
    letter = sent(cast)
    downtime.answer(cast.viewer(cast.ann), letter, REPLY)
    words.comment(cast.viewer(cast.ann), letter, "Ouch.")
    assert WORDS not in text(bob.get(cast.url("chronicle")))
    Browserless(getattr(cast, sharer)).post(cast.url("reveal", letter))
    assert f"{TITLE} {WORDS} {REPLY} — Akra" in text(bob.get(cast.url("chronicle")))
    assert "Ouch." not in text(bob.get(cast.url("timeline")))


def test_an_unanswered_letter_waits_for_whoever_takes_the_character_on(cast):
    sent(cast)
    people.hand_over(cast.viewer(), cast.akra, cast.bob, claimable=False)
    assert (headlines(cast, cast.ann), headlines(cast, cast.bob)) == ([], [TITLE])


def test_a_form_that_is_sent_again_with_other_words_says_so(cast, gm):
    url = cast.url("write_letter", cast.akra.bonds.get())
    form = {"title": TITLE, "text": WORDS, "send_at": "2100-01-01 10:00", "once": "k"}
    gm.post(url, form)
    assert "already sent once" in text(gm.post(url, form | {"text": "Second thoughts."}))
    assert TimedLetter.objects.get().text == WORDS


def test_the_digest_costs_no_more_for_more_bonds_and_letters(cast, gm):
    def queries():
        gm.get(cast.url("digest"))
        with CaptureQueriesContext(connection) as made:
            gm.get(cast.url("digest"))
        return len(made)

    blame(cast)
    few = queries()
    for name in "ABC":
        cast.do("add_bond", cast.bram, name=name, strength=2)
        letter = letters.Letter(cast.bram.bonds.get(name=name), TITLE, WORDS)
        letters.send_later(cast.viewer(), letter, timezone.now() + timedelta(days=1))
    assert queries() == few
