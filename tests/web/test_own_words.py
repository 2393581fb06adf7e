"""Retelling a scene, and rewording the game's sentences and the book's headings."""

import pytest

from campaign.models import Event
from campaign.play import retelling, strikes, undo, words
from campaign.visible.viewer import viewer_of
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, source, submit, text
from tests.web.test_chronicle import FORMS, read


@pytest.fixture
def rolls(cast):
    """Akra loses some Stability, and Bram holds."""
    return cast.do("threat", [cast.akra, cast.bram], [1, 20], entry="corpse")


def timeline(cast, client):
    return text(client.get(cast.url("timeline")))


def test_the_gm_retells_a_scene_whose_facts_stay_in_its_details(cast, rolls, gm, ann):
    submit(gm, cast.url("retell_scene", rolls[0]), title="The ice", text="Only Akra looks.")
    for page in (timeline(cast, ann), *(read(ann, cast.url(form)) for form in FORMS)):
        assert ["The ice" in page, page.count("Only Akra looks"), "steady" in page] == [
            True,
            1,
            False,
        ]
    details = text(ann.get(cast.url("scene_details", rolls[0])))
    assert "They hold steady" in details
    assert "Trauma down" in details
    copy = imported(exported(cast.viewer()), cast.gm).campaign
    cast.campaign_id = viewer_of(cast.gm, copy.id).campaign.id
    assert ["Only Akra" in timeline(cast, gm), "steady" in timeline(cast, gm)] == [True, False]


def test_a_title_alone_keeps_the_sentences_and_puts_the_scene_in_the_book(cast, rolls, gm, ann):
    assert "holds steady" not in read(ann, cast.url("chronicle"))
    submit(gm, cast.url("retell_scene", rolls[1]), title="The ice")
    book = read(ann, cast.url("chronicle"))
    assert ["The ice" in book, "Bram holds steady" in book] == [True, True]


def test_a_player_retells_their_own_line_and_can_change_it_or_take_it_back(cast, rolls, ann, bob):
    url = cast.url("retell_line", rolls[1])
    assert ann.post(url, {"text": "Bram faints."}).status_code == 403
    for line in ("Bram hums.", "Bram whistles."):
        submit(bob, url, text=line)
    page = timeline(cast, ann)
    shown = [part in page for part in ("whistles", "hums", "steady", "Trauma down")]
    assert shown == [True, False, False, True]
    submit(bob, url, text="")
    assert "Bram holds steady" in timeline(cast, ann)
    assert not Event.objects.filter(text__contains="whistles").exists()


def test_a_players_line_is_not_lost_in_the_gms_telling(cast, rolls, gm, bob):
    submit(bob, cast.url("retell_line", rolls[1]), text="Bram hums.")
    submit(gm, cast.url("retell_scene", rolls[0]), text="It is cold.")
    assert "It is cold. Bram hums." in timeline(cast, bob)


def test_what_follows_a_retelling_is_still_told_and_an_undo_ends_it(cast, gm, ann):
    [roll] = cast.do("threat", cast.akra, [1], entry="tortured")
    submit(gm, cast.url("retell_scene", roll), text="It takes all night.")
    cast.do("snap_response", cast.akra, response="bury")
    assert "It takes all night. Akra buries it" in timeline(cast, ann)
    for _ in range(2):
        undo.undo(cast.viewer(), None)
    assert "all night" not in read(ann, cast.url("chronicle"))
    assert gm.post(cast.url("retell_scene", roll), {"text": "Again."}).status_code >= 400


def test_the_retelling_of_a_private_scene_has_its_readers(cast, gm, ann, bob):
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", audience="player")
    submit(gm, cast.url("retell_scene", roll), title="Zeppelin", text="A zeppelin.")
    assert ["eppelin" in timeline(cast, each) for each in (ann, bob)] == [True, False]
    assert "eppelin" not in read(ann, cast.url("chronicle"))


def test_a_retelling_from_a_stale_form_does_not_overwrite_another(cast, rolls, gm, bob):
    url = cast.url("retell_line", rolls[1])
    stale = form_in(gm.get(url))
    submit(bob, url, text="Bram hums.")
    refused = text(gm.post(url, stale | {"text": "Bram sings."}))
    assert "changed while you had it open" in refused
    assert "Bram sings" in refused
    assert "sings" not in timeline(cast, bob)


def reword(cast, gm, url, /, **typed):
    """Gives what the preview said."""
    preview = submit(gm, url, **typed)
    assert gm.post(cast.url("change_rules"), form_in(preview)).url == cast.url("rule_sentences")
    return text(preview)


def test_a_campaign_rewords_a_sentence_for_earlier_scenes_too(cast, rolls, gm, ann):
    assert "Alex holds steady." in text(gm.get(cast.url("rule_sentences") + "?q=not+flinch"))
    url = cast.url("rule_sentence") + "?name=held"
    preview = reword(cast, gm, url, always="{name} bleibt ruhig.\r\n{name} hält stand.")
    assert "“Alex bleibt ruhig.” or “Alex hält stand.”" in preview
    cast.do("threat", cast.akra, [20], entry="corpse")
    page = timeline(cast, ann)
    assert ["Bram bleibt ruhig." in page, "Akra hält stand." in page] == [True, True]
    assert "{name} hält stand." in source(gm.get(cast.url("download_rules")))
    reword(cast, gm, url, always="")
    assert "Bram holds steady." in timeline(cast, ann)


def test_a_campaigns_wordings_can_follow_the_size_of_a_loss(db):
    cast = Cast.assemble("agents")
    gm = Browserless(cast.gm)
    url = cast.url("rule_sentence") + "?name=shaken"
    reword(cast, gm, url, always="{name} zuckt (−{points}).", some="{name} zittert.", again="Oh.")
    for points in (3, 1):
        cast.do("lose", cast.bram, source="unnatural", points=points)
    page = timeline(cast, gm)
    assert ["Bram zuckt (−1)." in page, "Bram zittert (SAN down 3" in page] == [True, True]


def test_a_wording_with_a_mistake_is_kept_and_explained(cast, gm):
    page = text(submit(gm, cast.url("rule_sentence") + "?name=held", always="{nmae} bleibt."))
    assert "There is no {nmae} to fill in here." in page
    assert "{nmae} bleibt." in page


def test_a_book_has_the_campaigns_headings_and_language(cast, gm, ann):
    cast.do("end_session", recap="Es begann.")
    german = {"cast": "Die Figuren", "session": "Abend {number}", "endings": "Was blieb"}
    reword(cast, gm, cast.url("rule_book"), language="de", **german)
    for form in FORMS:
        book = read(ann, cast.url(form))
        assert all(each in book for each in ("Die Figuren", "Abend 1", "Was blieb"))
        assert not any(each in book for each in ("The cast", "Game session 1", "Endings"))
    assert 'lang="de"' in source(ann.get(cast.url("chronicle")))
    assert "<dc:language>de<" in source(ann.get(cast.url("chronicle_epub")))


@pytest.mark.parametrize(
    ("pronouns", "them"), [("", "Ida"), ("she/her", "Ida"), ("sie/sie/ihr", "sie")]
)
def test_a_german_sentence_never_gets_an_english_pronoun(cast, gm, pronouns, them):
    ida = cast.add(Newcomer(name="Ida", pronouns=pronouns))
    reword(cast, gm, cast.url("rule_book"), language="de")
    url = cast.url("rule_sentence") + "?name=held"
    reword(cast, gm, url, always="{name} hält stand. Es lässt {them} kalt.")
    [roll] = cast.do("threat", ida, [20], entry="corpse", description="Eis.")
    for page in (cast.url("chronicle"), cast.url("event", roll)):
        assert f"Es lässt {them} kalt." in text(gm.get(page))


def test_the_card_has_the_books_words(cast, rolls, gm):
    reword(cast, gm, cast.url("rule_book"), session="Abend {number}", cost="Der Preis")
    card = source(gm.get(cast.url("cost_card", 1)))
    assert ["Abend 1" in card, "Der Preis" in card, "What it cost" in card] == [True, True, False]


def test_the_sentences_that_a_campaign_has_told_are_listed_first(cast, rolls, gm):
    page = text(gm.get(cast.url("rule_sentences")))
    first, _, rest = page.partition("Told lately")[2].partition("Bright Future")
    assert ["holds steady" in first, "holds steady" in rest] == [True, False]
    assert ["freezes" in first, "freezes" in rest] == [False, True]


def test_a_line_that_was_emptied_can_be_retold_again(cast, ann):
    [event] = cast.do("threat", cast.akra, [20], entry="corpse")
    for line in ("She shrugs.", "", "She laughs."):
        assert submit(ann, cast.url("retell_line", event), text=line).status_code == 302
    assert "She laughs." in text(ann.get(cast.url("timeline")))


def test_revealing_a_scene_reveals_the_gms_telling_of_it(cast, bob):
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", audience="player")
    retelling.retell(cast.viewer(), roll, None, text="It is cold.")
    assert "It is cold." not in timeline(cast, bob)
    words.reveal(cast.viewer(), roll)
    assert "It is cold." in timeline(cast, bob)


def test_a_scene_that_each_player_reads_apart_is_retold_only_by_line(cast, gm):
    party = [cast.akra, cast.bram]
    first, _ = cast.do("threat", party, [20, 20], entry="corpse", audience="player")
    refused = gm.post(cast.url("retell_scene", first), {"text": "Akra sees her mother."})
    assert "Retell each line instead" in text(refused)


def test_a_scenes_title_outlasts_striking_one_characters_share(cast, ann):
    first, last = cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse")
    retelling.retell(cast.viewer(), first, None, title="The cellar", text="")
    strikes.strike(cast.viewer(), last, "Bram was outside", {}, alone=True)
    assert "The cellar" in timeline(cast, ann)
