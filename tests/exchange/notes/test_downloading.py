"""A campaign's pages as a vault."""

from random import Random

from campaign.play import pages
from campaign.play.pages import NewPage
from tests.cast import Browserless, Cast
from tests.exchange.notes.vaults import downloaded, imported, led_to, page, unzipped
from tests.pictures import illustrate

WORDS = ("name", "kind", "other_names", "text", "gm_text")


def write(cast, name, picture=None, **more):
    made = pages.create(cast.viewer(), NewPage(name, **more))
    if picture:
        illustrate(cast.viewer(), made, picture)
    return made


def words_of(cast):
    return sorted(cast.campaign.pages.values_list(*WORDS))


def with_secrets(harsh):
    cast = Cast.assemble()
    if harsh:
        write(cast, "Ida", "black", audience="gm", text="The real one.")
        write(cast, "Lair", "green", kind="place", audience="chosen", readers=[cast.bob.id])
        pages.delete(cast.viewer(), write(cast, "Gone"))
    secret = "A spy, at the [[Lair]]." if harsh else ""
    hidden = "[[Lair|her home]]" if harsh else "[[Nowhere|her home]]"
    write(cast, "Ida", "red", text=f"At the [[docks]], or {hidden}. [[Gone]]", gm_text=secret)
    write(cast, "Docks", kind="place", text="[[Ida|The baker]] knows [[Akra]].")
    return cast


def test_a_player_cannot_tell_two_campaigns_apart_by_their_vaults(db):
    mild, harsh = with_secrets(False), with_secrets(True)
    ann, bob = Browserless(mild.ann), Browserless(mild.bob)
    assert downloaded(ann, mild) == downloaded(ann, harsh)
    assert downloaded(bob, mild) != downloaded(bob, harsh)
    files = unzipped(downloaded(ann, harsh))
    assert files.keys() >= {"People/Ida.md", "Pictures/Ida.webp", "Places/Docks.md"}
    assert files["People/Ida.md"].decode() == (
        "---\ntitle: Ida\nkind: person\nimage: '[[Ida.webp]]'\n---\n"
        "![[Pictures/Ida.webp]]\n\nAt the [[docks]], or her home. Gone\n"
    )
    assert files["Places/Docks.md"].endswith(b"[[Ida|The baker]] knows Akra.\n")
    gms = b"".join(unzipped(downloaded(Browserless(mild.gm), harsh)).values())
    assert b"> [!secret] GM's part\n> A spy, at the [[Lair]]." in gms


def test_the_gms_vault_changes_nothing_at_home_and_makes_the_same_pages_elsewhere(cast, gm):
    write(cast, "no", "red", kind="handout", text="# no\n## Secrets\n```\nOpen", gm_text="Shh")
    write(cast, "AC/DC: #1?", kind="group", other_names="The Band", text="[[no]] [[Unwritten]]")
    write(cast, "Con", gm_text="One\n\n[[AC/DC: #1?]] and [[no|that]] and [[Akra]]")
    vault, before = downloaded(gm, cast), words_of(cast)
    assert {"Groups/AC DC 1.md", "People/Con page.md"} <= unzipped(vault).keys()
    assert not imported(cast, vault).changes_anything

    other = Cast.assemble()
    other.campaign.pages.update(deleted=True)
    imported(other, vault)
    made = other.campaign.pages.filter(deleted=False)
    assert sorted(made.values_list(*WORDS)) == before
    assert {each.audience for each in made} == {"gm"}
    assert page(other, "no").picture
    names = ("AC/DC: #1?", "no")
    assert led_to(other, page(other, "Con")) == {other.akra.id, *(page(other, n).id for n in names)}


def test_a_link_follows_a_renamed_page_and_the_right_one_of_two_namesakes(cast, gm):
    write(cast, "Raven", kind="thing", text="A sloop.")
    thief = write(cast, "Crow", text="A thief.")
    write(cast, "Log", text="The [[Raven]] and [[Crow]].")
    pages.edit(cast.viewer(), thief, {"name": "Raven"})
    imported(other := Cast.assemble(), downloaded(gm, cast))
    assert led_to(other, page(other, "Log")) == {
        each.id for each in other.campaign.pages.filter(name="Raven")
    }
    assert len(led_to(other, page(other, "Log"))) == 2


def test_a_note_edited_and_renamed_in_the_vault_updates_its_own_page(cast, gm):
    ida = write(cast, "Ida", audience="gm", text="A baker.")
    note = unzipped(downloaded(gm, cast))["People/Ida.md"] + b"%%A spy.%%"
    imported(cast, {"Elsewhere/Her.md": note})
    ida.refresh_from_db()
    assert (ida.name, ida.text, ida.gm_text) == ("Ida", "A baker.", "A spy.")


def test_whatever_is_typed_on_a_page_comes_back_as_it_was(cast, gm):
    random = Random(3)
    pieces = ["%%", "<b>", "<!--", "-->", "==", "&amp;", " ^id", "\n", "\n\n", "\n> ", "\\", "`"]
    pieces += ["[!secret]", "![x](a.png)", "[a](b.md)", "[a](https://example.org)", "---", "a", " "]
    pieces += ["\n## Secrets\n", "\n```\n", '<div class="secret">', "[[Unwritten|x]]", "!", "é"]

    def typed():
        return f"x{''.join(random.choices(pieces, k=12))}x"

    for number in range(60):
        write(cast, f"Page {number}", text=typed(), gm_text=typed())
    imported(other := Cast.assemble(), downloaded(gm, cast))
    for original in cast.campaign.pages.filter(name__startswith="Page"):
        copy = page(other, original.name)
        assert (copy.text, copy.gm_text) == (original.text, original.gm_text)
