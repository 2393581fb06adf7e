import pytest

from campaign.models import Page
from campaign.models.pages import PAGE_TEXT_LIMIT
from tests.api.bot import Bot, answer, detail
from tests.cast import narrate


def test_pages_are_made_listed_and_read_with_their_links(cast):
    gm, ann, path = Bot(cast.gm), Bot(cast.ann), f"/campaigns/{cast.campaign_id}/pages"
    new = {"name": "Mill", "kind": "place", "text": "[[Akra]], [[Vault|below]]", "gm_text": "Bones"}
    mill = answer(gm.post(path, new | {"audience": "everyone"}, key="a"))
    assert answer(gm.post(path, new | {"audience": "everyone"}, key="a")) == mill
    vault = answer(gm.post(path, {"name": "Vault", "text": "[[Mill]]"}))
    event = narrate(cast, "At the [[Mill]].")

    listed = {key: mill[key] for key in ("id", "name", "kind", "url", "audience")}
    mara, *others = answer(ann.get(path))
    assert (mara["name"], others) == ("Mara", [listed])
    detail(ann.get(f"/pages/{vault['id']}"), 404)
    hers, gms = (answer(bot.get(f"/pages/{mill['id']}")) for bot in (ann, gm))
    assert (hers["text"], "gm_text" in hers) == ("[[Akra]], below", False)
    assert (gms["text"], gms["gm_text"]) == (new["text"], "Bones")
    assert [each["name"] for each in hers["links"]] == ["Akra"]
    assert [each["name"] for each in gms["links"]] == ["Akra", "Vault"]
    assert [each["id"] for each in hers["backlinks"]] == [str(event.id)]
    assert [each["id"] for each in gms["backlinks"]] == [vault["id"], str(event.id)]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"name": " "}, 422, "needs a name"),
        ({"name": "A", "kind": "dragon"}, 422, "kind"),
        ({"name": "A", "audience": "all"}, 422, "audience"),
        ({"name": "A", "text": "x" * 100_001}, 422, "100,000 characters"),
        ({"name": "A\0"}, 422, "NUL"),
        ({"name": "A", "gm_text": "Mine"}, 403, "Only the GM"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_page_is_refused_with_the_cause(cast, body, status, reason):
    assert reason in detail(
        Bot(cast.ann).post(f"/campaigns/{cast.campaign_id}/pages", body), status
    )
    assert [page.name for page in Page.objects.all()] == ["Mara"]


@pytest.mark.parametrize("letter", ["界", "𠮷"])
def test_the_longest_page_is_taken_in_any_script(cast, letter):
    words = letter * PAGE_TEXT_LIMIT
    new = {"name": "Mill", "text": words, "gm_text": words}
    assert answer(Bot(cast.gm).post(f"/campaigns/{cast.campaign_id}/pages", new))["text"] == words
