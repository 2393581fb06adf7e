from pathlib import Path

import pytest

from campaign.models import Adventure, Event, Link, PlannedScene
from campaign.play import (
    actions,
    adventures,
    campaigns,
    clues,
    pages,
    planning,
    staging,
    undo,
)
from campaign.text import scenarios
from mechanics.actions import Command
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.pictures import encoded, illustrate
from tests.site.reading import form_in, source, submit, text

SCENARIO = (Path(__file__).parent.parent / "the_salt_ledger.md").read_text()


def titles(adventure):
    return list(adventure.scenes.values_list("title", flat=True))


def proposal_for(cast, gm, **given):
    return form_in(gm.post(cast.url("paste_scenario"), given))


def test_a_played_scene_stays_with_its_notes_and_can_be_played_again(cast, gm):
    planning.add(cast.viewer(), "The mill", words=planning.Words("It turns.", "Joss is inside."))
    scene = PlannedScene.objects.get()
    address = cast.url("play_scene", scene)
    gm.post(address, {"once": "a"})
    assert "played already" in text(gm.post(address, {"once": "b"}))
    for _ in range(2):
        gm.post(address, {"once": "c", "again": "yes"})
    first, second = Event.objects.filter(action=Event.SET_SCENE)

    assert "Played The mill" in text(gm.get(cast.url("plan")))
    page = gm.get(cast.url("read_scene", scene))
    assert "Joss is inside." in text(page)
    assert first.get_absolute_url() in source(page)
    assert second.get_absolute_url() in source(page)
    for still_played in (True, False):
        undo.undo(cast.viewer(), None)
        assert PlannedScene.objects.get().fired is still_played


def test_the_screen_has_one_adventure_which_is_the_last_played_or_chosen(cast, gm):
    planning.add(cast.viewer(), "The mill")
    submit(gm, cast.url("new_adventure"), title="Winter")
    first, winter = Adventure.objects.all()
    submit(gm, f"{cast.url('plan_words')}?adventure={winter.id}", title="The pass")
    assert (titles(first), titles(winter)) == (["The mill"], ["The pass"])

    def on_the_screen():
        return [
            each for each in ("The mill", "The pass") if each in text(gm.get(cast.url("screen")))
        ]

    assert on_the_screen() == ["The mill"]
    gm.post(cast.url("run_adventure", winter))
    assert on_the_screen() == ["The pass"]
    gm.post(cast.url("play_scene", first.scenes.get()))
    assert Adventure.objects.first() == first


def test_a_scene_takes_its_clues_to_another_adventure(cast, gm):
    viewer = cast.viewer()
    for title in "AB":
        planning.add(viewer, title)
    a, b = PlannedScene.objects.all()
    clues.write(viewer, a.adventure, "In both.", [a.id, b.id])
    clues.write(viewer, a.adventure, "In A.", [a.id])
    winter = adventures.create(viewer, "Winter")
    submit(gm, cast.url("transfer_scene", a), adventure=winter.id)
    assert sorted(map(str, winter.clues.filter(scenes=a))) == ["In A.", "In both."]
    assert list(map(str, b.adventure.clues.all())) == ["In both."]
    assert exported(imported(exported(viewer), cast.gm)) == exported(viewer)


def test_removing_an_adventure_leaves_what_was_played(cast, gm, ann):
    planning.add(cast.viewer(), "The mill", words=planning.Words("It turns.", "[[Mara]]"))
    scene = PlannedScene.objects.get()
    staging.fire(cast.viewer(), scene, ask=False)
    clues.hand_out(cast.viewer(), clues.write(cast.viewer(), scene.adventure, "A boot."))
    gm.post(cast.url("remove_adventure", scene.adventure))
    assert not PlannedScene.objects.exists()
    assert not Link.objects.filter(source=scene.id).exists()
    assert "A boot." in text(ann.get(cast.url("what_we_know")))


@pytest.mark.parametrize("saved", [str, lambda text: text.replace("\n", "\r\n")])
def test_a_pasted_scenario_is_saved_only_as_the_gm_corrects_it(db, saved):
    cast = Cast.assemble("agents")
    gm = Browserless(cast.gm)
    proposal = proposal_for(cast, gm, text=saved(SCENARIO))
    assert not Adventure.objects.exists()
    assert proposal["people"] == ["Agent Okafor\nSheriff Dunmore\nMrs. Pell\nMr. Pell"]
    [causeway] = (name for name, value in proposal.items() if value == ["2. The Causeway"])
    proposal |= {causeway.replace("title", "use"): "nothing", "people": "Mrs. Pell"}
    for _ in range(2):
        gm.post(cast.url("accept_scenario"), proposal)

    adventure = Adventure.objects.get(title="The Salt Ledger")
    assert (len(titles(adventure)), adventure.clues.count()) == (19, 7)
    assert "lowering the town's dead" in adventure.notes
    office, motel, gauge = (adventure.scenes.get(title__startswith=f"{n}. ") for n in (4, 3, 5))
    assert office.text.startswith("A fan turns")
    assert "Dunmore's wife" not in office.text
    assert "Dunmore's wife" in office.notes
    assert gauge.text.startswith("The hut stands")
    assert gauge.clues.get() in motel.clues.all()
    assert motel.handout.text.startswith("Meter read twice")
    assert motel.handout.gm_text == "Her writing gets smaller on each line."
    assert "[[Mrs. Pell]] serves tea" in adventure.scenes.get(title__startswith="6.").notes
    made = cast.campaign.pages.filter(audience="gm").values_list("name", flat=True)
    assert {"Dr. Aldous Venn", "Ines Calloway", "Mrs. Pell", motel.handout.name} <= set(made)
    assert "Agent Okafor" not in made


def test_a_proposal_with_a_mistake_keeps_what_was_typed_and_saves_nothing(cast, gm):
    proposal = proposal_for(cast, gm, text="# One\n> Rain.\n# Two\nWind.")
    answer = gm.post(cast.url("accept_scenario"), proposal | {"title": "T", "form-1-title": ""})
    assert (answer.status_code, Adventure.objects.count()) == (422, 0)
    assert form_in(answer)["form-0-aloud"] == ["Rain."]
    assert "120 at most" in text(gm.post(cast.url("paste_scenario"), {"text": "# A\nb\n" * 121}))


def test_nothing_in_a_pages_gm_part_is_proposed_for_reading_aloud(cast, gm):
    new = pages.NewPage("The mill", "place", text="> It turns.", gm_text="> Joss did it.")
    proposal = proposal_for(cast, gm, pages=pages.create(cast.viewer(), new).id)
    parts = [proposal[f"form-0-{name}"][0] for name in ("title", "aloud", "notes")]
    assert parts == ["The mill", "It turns.", "> Joss did it."]


def test_an_aside_in_a_handout_is_not_handed_out():
    [letter] = scenarios.read("# Handout A: A letter\nCome.\n\nKeeper: it is forged.").sections
    assert letter[:4] == ("handout", "A letter", "Come.", "Keeper: it is forged.")


def test_text_from_a_pdf_has_its_lines_joined_and_its_stat_blocks_kept_whole():
    title, [background, inn] = scenarios.read(
        "THE DROWNED BELL\nINTRODUCTION\nIt rings.\nTHE INN\nRead or paraphrase the following:\n"
        "The inn is dark, and it smells of wet\nwool.\n\n"
        "The landlord is lying, and a successful Spot\nHidden roll shows his boots\n"
        "Clue: The vicar keeps a boat behind the old\nlime kiln.\nATTACKS\nBrawl 40%"
    )
    assert (title, background.use, inn.title) == ("THE DROWNED BELL", "background", "THE INN")
    assert inn.aloud == "The inn is dark, and it smells of wet wool."
    assert inn.notes.endswith("Spot Hidden roll shows his boots\nATTACKS\nBrawl 40%")
    assert inn.clues == ["The vicar keeps a boat behind the old lime kiln."]
    [typed] = scenarios.read("Clue: The vicar keeps a boat by the kiln\nHe did it.", "A").sections
    assert typed.clues == ["The vicar keeps a boat by the kiln"]


def test_text_copied_from_a_book_has_headings_without_marks():
    copied = (
        "THE CELLAR\n\n“The steps are wet, and there are more of them than there were.”\n\n"
        "STR 12 CON 14\n\nScene 2: The attic\nIt is empty."
    )
    cellar, attic = scenarios.read(copied).sections
    assert (cellar.title, cellar.notes) == ("THE CELLAR", "STR 12 CON 14")
    assert "The steps are wet" in cellar.aloud
    assert (attic.title, attic.aloud) == ("Scene 2: The attic", "")


@pytest.mark.parametrize(("game", "action"), [("bright-future", "threat"), ("agents", "")])
def test_a_copy_in_another_campaign_is_unplayed_and_brings_its_pages_hidden(cast, gm, game, action):
    viewer, there = cast.viewer(), another_campaign(cast, game)
    letter, joss, _ = (
        pages.create(viewer, pages.NewPage(name, text="Words."))
        for name in ("Letter", "Joss", "Far")
    )
    illustrate(viewer, joss)
    threat = Command("threat", str(cast.akra.id), {"entry": "corpse"})
    planning.add(viewer, "The mill", [threat], planning.Words("", "[[Joss]] waits.", letter.id))
    pages.edit(viewer, joss, {"name": "Old Joss"})
    scene = PlannedScene.objects.get()
    clues.hand_out(viewer, clues.write(viewer, scene.adventure, "A boot.", [scene.id]))
    staging.fire(viewer, scene, ask=True)

    form = form_in(gm.get(address := cast.url("copy_adventure", scene.adventure)))
    for _ in range(2):
        page = gm.post(address, form | {"campaign": there.campaign.id}, follow=True)
    twin = there.campaign.planned_scenes.get()
    assert (twin.fired, twin.action, twin.clues.get().text) == (False, action, "A boot.")
    assert "1 unfound" in text(page)
    assert ("nobody here can do their action" in text(page)) is not bool(action)
    copies = {each.name: each for each in there.campaign.pages.filter(audience="gm")}
    assert copies.keys() == {"Letter", "Old Joss"}
    assert copies["Old Joss"].get_absolute_url() in source(page)
    assert bytes(copies["Old Joss"].picture.whole) == encoded().whole
    assert twin.handout == copies["Letter"]
    assert staging.fire(there, twin, ask=True)


def another_campaign(cast, game):
    there = campaigns.begin(cast.gm, "Thursdays", game)
    actions.create_characters(there, [Newcomer(name="Osei")])
    return there


def test_people_in_plain_text_get_their_own_pages():
    cast = "NPCS\nThree matter.\n\nDr. Irene Voss\nSTR 9 POW 15\nShe lies.\n\nOld Hob\nHe rows."
    _, sections = scenarios.read(f"THE MILL\nIt burns.\n\n{cast}")
    assert [(each.use, each.title, each.notes) for each in sections[1:]] == [
        ("background", "NPCS", "Three matter."),
        ("person", "Dr. Irene Voss", "STR 9 POW 15\nShe lies."),
        ("person", "Old Hob", "He rows."),
    ]
