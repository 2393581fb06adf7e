from campaign.models.campaigns import SCRATCH_PAD_LIMIT
from tests.exchange.files import exported, imported
from tests.site.reading import Page, source, text


def pad_on(screen):
    return next(form for form in Page(source(screen)).forms if "began_as" in form)


def test_two_tabs_without_javascript_both_keep_what_they_saved(cast, gm):
    gm.post(cast.url("scratch_pad"), {"text": "\r\n  <b>Joss</b> lies."})
    opened = pad_on(gm.get(cast.url("screen")))
    assert opened["text"] == opened["began_as"] == ["\n  <b>Joss</b> lies."]
    for line in ("One.", "Two.", "Two."):
        sent = opened | {"text": f"{opened['text'][0]}\r\n{line}"}
        assert gm.post(cast.url("scratch_pad"), sent).url == cast.url("screen")
    assert cast.campaign.scratch_pad == "\n  <b>Joss</b> lies.\nOne.\nTwo."
    copy = imported(exported(cast.viewer()), cast.gm)
    assert copy.campaign.scratch_pad == cast.campaign.scratch_pad


def test_a_merge_past_the_limit_is_refused_and_gives_the_text_back(cast, gm):
    gm.post(cast.url("scratch_pad"), {"text": "x" * SCRATCH_PAD_LIMIT})
    response = gm.post(cast.url("scratch_pad"), {"text": "A late thought"})
    assert "over 10,000 characters" in text(response)
    assert pad_on(response)["text"] == ["A late thought"]
    assert cast.campaign.scratch_pad == "x" * SCRATCH_PAD_LIMIT
