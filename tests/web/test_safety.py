from django.apps import apps

from tests.site.reading import source, submit, text


def everything_stored():
    models = apps.get_app_config("campaign").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def test_the_safety_tools_store_nothing_about_who_used_them(cast, ann):
    before = everything_stored()
    submit(ann, cast.url("safety"), kind="veil", text="Drowning")
    submit(ann, cast.url("rule_out"), disorders="addiction")
    ann.post(cast.url("raise_x_card"), {"once": "a key"})
    after = everything_stored()
    assert {name for name in after if after[name] != before[name]} == {
        "Campaign",
        "Membership",
        "SafetyNote",
    }
    assert set(after["SafetyNote"][0]) == {"id", "campaign_id", "kind", "text"}
    [alike_for_all] = {each["moved_at"] for each in after["Membership"]}
    for old, new in zip(before["Membership"], after["Membership"], strict=True):
        assert new == old | {"stamp": old["stamp"] + 3, "moved_at": alike_for_all}
    old, new = before["Campaign"][0], after["Campaign"][0]
    assert {name for name in new if new[name] != old[name]} == {"ruled_out", "x_card", "revision"}


def test_the_x_card_shows_on_every_page_until_the_gm_clears_it(cast, gm, ann, bob):
    poll = source(bob.get("/poll/"))
    ann.post(cast.url("raise_x_card"))
    assert source(bob.get("/poll/")) != poll
    pages = (cast.url("rules"), cast.url("character", cast.akra))
    assert all("X-card in The Test" in text(bob.get(page)) for page in pages)
    gm.post(cast.url("clear_x_card"))
    assert "X-card in The Test" not in text(bob.get(pages[0]))


def test_what_is_ruled_out_is_not_offered_until_it_is_allowed_again(cast, gm, ann):
    submit(
        ann,
        cast.url("rule_out"),
        disorders=["absence", "addiction", "dysmorphia"],
        threats="tortured",
    )
    assert "Undergoing torture" not in text(gm.get(cast.url("action", "threat")))
    cast.do("threat", cast.akra, [1], entry="comprehension")
    cast.do("snap_response", cast.akra, response="freeze")
    cast.do("rest", cast.akra)
    choices = text(ann.get(cast.url("character_action", cast.akra, "long_term")))
    assert ["Addiction" in choices, "of your own" in choices] == [False, True]
    gm.post(cast.url("allow_again"), {"key": "tortured"})
    assert "Undergoing torture" in text(gm.get(cast.url("action", "threat")))


def test_an_x_card_can_be_cleared_after_its_campaign_is_archived(cast, gm, ann):
    ann.post(cast.url("raise_x_card"))
    gm.post(cast.url("archive"), {"archived": "yes"})
    gm.post(cast.url("clear_x_card"))
    assert "X-card in The Test" not in text(ann.get("/"))


def test_everyone_sees_what_is_ruled_out_and_only_a_gm_can_allow_it_again(cast, gm, ann):
    submit(ann, cast.url("rule_out"), threats="tortured")
    pages = [text(each.get(cast.url("safety"))) for each in (gm, ann)]
    assert all("Undergoing torture" in page.partition("Ruled out")[2] for page in pages)
    assert ["Allow again" in page for page in pages] == [True, False]
