"""What follows from something private starts as private, and its label says who reads it."""

from campaign.play import downtime
from mechanics.state import Audience
from tests.cast import narrate
from tests.site.reading import IN_DIALOG, Page, form_in, source, text


def test_other_dice_after_a_secret_roll_start_secret(cast, gm):
    rolled = gm.post(cast.url("roll_dice"), {"dice": "d6", "audience": "gm"}, headers=IN_DIALOG)
    [other] = [link for link in Page(source(rolled)).links if cast.url("roll_dice") in link]
    assert form_in(gm.get(other))["audience"] == ["gm"]
    assert form_in(gm.get(cast.url("roll_dice")))["audience"] == ["everyone"]


def test_a_roll_attached_to_a_private_answer_starts_private(cast, gm):
    cast.do("end_session")
    [activity] = downtime.do(cast.viewer(cast.ann), cast.akra, "She climbs the mill.")
    url = f"{cast.url('character_action', cast.akra, 'threat')}?follows={activity.id}"
    assert form_in(gm.get(url))["audience"] == ["everyone"]
    downtime.answer(cast.viewer(), activity, "Someone is up there.", in_private=True)
    assert form_in(gm.get(url))["audience"] == ["player"]


def test_a_private_entry_is_labelled_with_all_of_its_readers(cast, gm, ann):
    ann.post(cast.url("write"), {"text": "I lied.", "audience": "gm"})
    hers, theirs = (text(each.get(cast.url("timeline"))) for each in (ann, gm))
    assert "The GM and me" in hers
    assert "The GM and Ann" in theirs
    assert "The GM alone" not in hers + theirs
    narrate(cast, "She lied.", audience=Audience.GM)
    assert "The GM alone" in text(gm.get(cast.url("timeline")))
