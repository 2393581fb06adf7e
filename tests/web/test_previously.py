"""What is read out before a game session, and the card of what the last one cost."""

import re
from html import unescape
from xml.etree import ElementTree

from campaign.play import chronicle, pages, showing
from campaign.web.history.previously import MOST_WORDS
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast, narrate
from tests.site.reading import source


def read_out(cast):
    page = source(Browserless(cast.gm).get(cast.url("previously", 1)))
    return [unescape(each) for each in re.findall(r'class="previously"[^>]*>([^<]*)', page)]


def on_the_card(cast):
    card = ElementTree.fromstring(source(Browserless(cast.gm).get(cast.url("cost_card", 1))))
    return " ".join(" ".join(card.itertext()).split())


def test_it_opens_with_the_recap_and_keeps_the_break_however_long_the_evening(cast):
    for number in range(30):
        narrate(cast, f"They pass door number {number} of the long hall. It is shut.")
    cast.do("threat", cast.akra, [1], entry="comprehension", description="The *last* door opens")
    cast.do("end_session", title="One", recap="They came to the **house**.")
    first, *_, last = paragraphs = read_out(cast)
    assert first == "They came to the house."
    assert re.match(r"The last door opens\. .*Akra", last)
    assert MOST_WORDS - 15 < len(" ".join(paragraphs).split()) <= MOST_WORDS


def test_even_the_gm_gets_nothing_private_or_left_out(cast):
    cast.do("threat", cast.akra, [1], entry="comprehension", audience="gm", description="Hush.")
    chronicle.place(cast.viewer(), narrate(cast, "A false start."), "left_out")
    narrate(cast, "Fog.")
    cast.do("threat", cast.bram, [3], entry="corpse", description="A body.")
    assert read_out(cast) == ["Fog.", "A body."]
    assert "Akra" not in on_the_card(cast)
    assert re.search(r"Bram .*\d+ → \d+", on_the_card(cast))


def test_it_tells_of_everyone_who_broke_and_never_reads_out_a_bare_heading(db):
    cast = Cast.assemble("agents")
    cast.do("sanity", cast.akra, [2], source="violence", loss="0/1")
    cast.do("lose", [cast.akra, cast.bram], source="unnatural", points=10)
    cast.do("take_loss", cast.akra)
    cast.do("disorder", cast.akra, disorder="depression")
    [beat] = read_out(cast)
    assert ["Akra lives with Depression" in beat, "Bram" in beat] == [True, True]


def test_the_card_has_no_hidden_scores(db):
    cast = Cast.assemble(options={"hidden": True})
    cast.do("threat", cast.akra, [1], entry="comprehension")
    assert "Akra" in on_the_card(cast)
    assert "→" not in on_the_card(cast)


def test_any_name_stays_text_and_a_long_one_is_cut(cast):
    odd = cast.add(Newcomer(name="<b>&amp; 山田 " + "very " * 10))
    cast.do("threat", odd, [3], entry="corpse")
    assert "<b>&amp; 山田 very very…" in on_the_card(cast)


def test_an_evening_that_cost_nothing_has_no_card(cast, gm):
    assert "card.svg" not in source(gm.get(cast.url("previously", 1)))
    assert gm.get(cast.url("cost_card", 1)).status_code == 404


def test_each_line_is_a_whole_sentence_and_a_handouts_name_is_none(cast):
    narrate(cast, '"He does not get up. The eels circle."')
    showing.show(cast.viewer(), pages.create(cast.viewer(), pages.NewPage("Autopsy", "handout")))
    cast.do("threat", cast.bram, [20], entry="corpse", description="the congregation")
    assert read_out(cast) == ['"He does not get up."', "The congregation."]
