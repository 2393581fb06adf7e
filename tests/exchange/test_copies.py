"""What a copy gives back to the people who played its original."""

import json
import re

import pytest
from django.urls import reverse

from campaign.exchange.campaign_file import importing
from campaign.models import Campaign
from campaign.play import downtime, people, staging, undo, words
from campaign.visible.viewer import viewers_of
from mechanics.errors import Refused
from mechanics.state import Audience
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported, upload
from tests.site.reading import text


@pytest.fixture
def file(cast):
    """Ann has written in confidence about Bob's character, and the GM has answered."""
    entry = words.Writing("I do not trust him.", audience=Audience.GM, character=cast.bram)
    [event] = words.write(cast.viewer(cast.ann), entry)
    words.comment(cast.viewer(), event, "Nor should you.")
    return exported(cast.viewer())


def claim(copy, user, name):
    player = people.add_member(user, copy.campaign)
    people.claim(player, copy.campaign.characters.get(name=name))
    return player


def journal_as_seen_by(user, copy):
    return Browserless(user).get(copy.campaign.events.get(action="journal").get_absolute_url())


def say(cast, copy, user, person, name="Akra"):
    url = reverse("identify", args=[copy.campaign.id, copy.campaign.characters.get(name=name).id])
    return Browserless(cast.gm).post(url, {"player": user.id, "person": person})


def timeline_of(user, copy):
    return text(Browserless(user).get(reverse("timeline", args=[copy.campaign.id])))


def inbox_of(user):
    return text(Browserless(user).get("/inbox/"))


def moved(cast):
    """A copy, whose original is gone."""
    copy = imported(exported(cast.viewer()), cast.gm)
    cast.campaign.memberships.all().delete()
    return copy


def test_a_private_journal_reaches_a_new_account_only_when_the_gm_says_it_is_its_author(
    cast, gm, file
):
    copy = imported(file, cast.gm)
    claim(copy, cast.bob, "Bram")
    otto = claim(copy, cast.outsider, "Akra")
    assert journal_as_seen_by(cast.outsider, copy).status_code == 404
    question = "Is Otto the person who played Akra as Ann before?"
    pages = ["/", *(reverse(name, args=[copy.campaign.id]) for name in ("digest", "people"))]
    assert all(question in text(gm.get(url)) for url in pages)
    assert "the person who" not in text(Browserless(cast.outsider).get(pages[-1]))
    say(cast, copy, cast.outsider, "same")
    assert not any("the person who" in text(gm.get(url)) for url in pages)
    assert journal_as_seen_by(cast.bob, copy).status_code == 404
    page = journal_as_seen_by(cast.outsider, copy).text
    assert "I do not trust him." in page
    assert "Nor should you." in page
    words.reword(otto, copy.campaign.events.get(action="journal"), "", "I was wrong.")
    assert "I was wrong." in journal_as_seen_by(cast.outsider, copy).text


def test_no_kind_of_private_words_comes_with_a_claimed_character(cast):
    cast.do("end_session")
    private, ann = Audience.PLAYER, cast.viewer(cast.ann)
    words.write(ann, words.Writing("Hush: entry", audience=private, character=cast.akra))
    narrate(cast, "Hush: whisper", audience=private, character=cast.akra)
    downtime.do(ann, cast.akra, "Hush: doing", audience=private)
    downtime.ask(cast.viewer(), "Hush: question", cast.akra, audience=private)
    copy = moved(cast)
    claim(copy, cast.outsider, "Akra")
    words.comment(copy, copy.campaign.events.get(text="Hush: entry"), "Hush: comment")
    downtime.answer(copy, copy.campaign.events.get(text="Hush: doing"), "Hush: answer")
    assert "Hush" not in timeline_of(cast.outsider, copy) + inbox_of(cast.outsider)
    say(cast, copy, cast.outsider, "same")
    read = set(re.findall(r"Hush: (\w+)", timeline_of(cast.outsider, copy)))
    assert read == {"entry", "whisper", "doing", "question", "comment", "answer"}
    assert "Hush: question" in inbox_of(cast.outsider)


def test_a_no_ends_the_question_and_the_words_wait_for_their_author(cast, gm, file):
    copy = imported(file, cast.gm)
    claim(copy, cast.bob, "Akra")
    say(cast, copy, cast.bob, "other")
    assert "the person who" not in text(gm.get("/"))
    assert "Change the answer" in text(gm.get(reverse("people", args=[copy.campaign.id])))
    assert journal_as_seen_by(cast.bob, copy).status_code == 404
    akra = copy.campaign.characters.get(name="Akra")
    people.add_member(cast.ann, copy.campaign)
    people.hand_over(copy, akra, cast.ann, claimable=False)
    assert "changed hands meanwhile" in text(say(cast, copy, cast.bob, "same"))
    assert journal_as_seen_by(cast.ann, copy).status_code == 404
    say(cast, copy, cast.ann, "same")
    people.hand_over(copy, akra, cast.bob, claimable=False)
    assert journal_as_seen_by(cast.ann, copy).status_code == 200
    assert journal_as_seen_by(cast.bob, copy).status_code == 404


def test_a_copy_of_a_copy_does_not_take_a_successor_for_the_first_player(cast, file):
    first = imported(file, cast.gm)
    bob = claim(first, cast.bob, "Akra")
    say(cast, first, cast.bob, "other")
    words.write(bob, words.Writing("Mine alone.", audience=Audience.GM))
    second = imported(exported(first), cast.gm)
    claim(second, cast.bob, "Akra")
    say(cast, second, cast.bob, "same")
    assert re.findall("Mine alone|not trust", timeline_of(cast.bob, second)) == ["Mine alone"]


def test_a_copy_remembers_the_doings_and_questions_that_have_no_answer(cast):
    cast.do("end_session")
    ann = cast.viewer(cast.ann)
    downtime.do(ann, cast.akra, "Open: doing")
    downtime.answer(cast.viewer(), downtime.do(ann, cast.akra, "Shut: doing")[0], "Yes.")
    downtime.ask(cast.viewer(), "Open: Akra", cast.akra)
    downtime.answer(ann, downtime.ask(cast.viewer(), "Open: rest")[0], "Done.")
    copy = moved(cast)
    claim(copy, cast.ann, "Akra")
    claim(copy, cast.bob, "Bram")
    waiting = [
        re.findall(r"(?:Open|Shut): \w+", inbox_of(user)) for user in (cast.gm, cast.ann, cast.bob)
    ]
    assert waiting == [["Open: doing"], ["Open: Akra"], ["Open: rest"]]


def test_the_private_entries_of_format_1_stay_the_gms(cast, file):
    old = json.loads(file) | {"format": 1}
    for event in old["events"]:
        event.pop("author_character", None)
        event.pop("confidant_character", None)
    copy = imported(old, cast.gm)
    for player, name in ((cast.ann, "Akra"), (cast.bob, "Bram")):
        claim(copy, player, name)
        assert journal_as_seen_by(player, copy).status_code == 404
    assert "I do not trust him." in journal_as_seen_by(cast.gm, copy).text


def test_undoing_a_scene_that_was_played_in_the_original_returns_it_to_the_plan(played):
    staging.fire(played.viewer(), played.campaign.planned_scenes.get(), ask=True)
    file = exported(played.viewer())
    copy = imported(file, played.gm)
    assert exported(copy) == file
    assert copy.campaign.planned_scenes.get().fired
    undo.undo(copy, None)
    assert not copy.campaign.planned_scenes.get().fired
    assert played.campaign.planned_scenes.get().fired


def test_the_form_can_be_sent_again_after_an_import_was_killed(cast, file, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(importing, "_remove", lambda copies: None)
        with pytest.raises(ZeroDivisionError):
            imported(file, cast.outsider, key="key", progress=lambda done, total: 1 / 0)
    assert (Campaign.objects.count(), viewers_of(cast.outsider)) == (2, [])
    sent = {"file": upload(file), "once": "key"}
    answer = Browserless(cast.outsider).post("/campaigns/import/", sent)
    [copy] = viewers_of(cast.outsider)
    assert answer.url == copy.campaign.get_absolute_url()
    assert (Campaign.objects.count(), exported(copy)) == (2, file)


def test_an_import_that_is_overtaken_leaves_the_finished_copy_alone(cast, file, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 4)

    def send_again(done, total):
        imported(file, cast.outsider, key="key")

    with pytest.raises(Refused, match="sent again"):
        imported(file, cast.outsider, key="key", progress=send_again)
    [copy] = viewers_of(cast.outsider)
    assert exported(copy) == file
