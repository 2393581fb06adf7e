"""Making an adventure of a scenario's sections, once the GM has corrected them."""

from collections.abc import Sequence

from campaign.models import Adventure, Campaign, Page, PlannedScene
from campaign.models.adventures import NOTES_LIMIT
from campaign.play import adventures, clues, pages, planning
from campaign.text.scenarios import Section, Use, with_links
from campaign.text.wiki_links import key_of
from campaign.visible import pages as visible
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Refused


def add_adventure(
    gm: Viewer, title: str, sections: Sequence[Section], people: Sequence[str], *, key: str = ""
) -> Adventure:
    """`people` are the names to link in the notes. Each that has no page gets one, for the GM."""
    with adventures.preparing(gm) as campaign:
        id = adventures.id_for(gm, key)
        if earlier := campaign.adventures.filter(id=id).first():
            return earlier
        described = [each for each in sections if each.use is Use.PERSON]
        for each in described:
            _add_page(campaign, gm, Page.Kind.PERSON, each.title, each.aloud, _all_notes(each))
        characters = {key_of(name) for name in gm.characters().values_list("name", flat=True)}
        for name in people:
            if key_of(name) not in characters and not visible.named(gm, name).exists():
                _add_page(campaign, gm, Page.Kind.PERSON, name)
        names = [*people, *(each.title for each in described)]
        adventure = adventures.add(campaign, title, _linked(_background(sections), names), id=id)
        _add_scenes(campaign, gm, adventure, sections, names)
        return adventure


def _add_scenes(
    campaign: Campaign,
    gm: Viewer,
    adventure: Adventure,
    sections: Sequence[Section],
    names: Sequence[str],
) -> None:
    """A handout goes with the scene that it follows, but not with the last: that is an appendix."""
    scenes: list[PlannedScene] = []
    first = adventures.next_place(campaign.planned_scenes.all())
    last_scene = max((n for n, each in enumerate(sections) if each.use is Use.SCENE), default=0)
    for number, each in enumerate(sections):
        if each.use is Use.SCENE:
            words = planning.Words(each.aloud, _linked(each.notes, names))
            scenes.append(planning.new_scene(adventure, first + number, each.title, (), words))
            for text in each.clues:
                clues.add(campaign, adventure, text, [scenes[-1].id])
        elif each.use is Use.HANDOUT:
            kind = Page.Kind.HANDOUT
            page = _add_page(campaign, gm, kind, each.title, each.aloud, _all_notes(each))
            if scenes and number < last_scene and not scenes[-1].handout_id:
                scenes[-1].handout = page
                scenes[-1].save(update_fields=["handout"])
    link_index.record(campaign, scenes)


def _background(sections: Sequence[Section]) -> str:
    text = "\n\n".join(
        _joined(f"## {each.title}", each.aloud, _all_notes(each))
        for each in sections
        if each.use is Use.BACKGROUND
    )
    if len(text) > NOTES_LIMIT:
        raise Refused(
            f"The background comes to {len(text):,} characters, and an adventure's notes can hold "
            f"{NOTES_LIMIT:,}. Make some of it a scene, or leave some out."
        )
    return text


def _all_notes(section: Section) -> str:
    """Only a scene has clues of its own."""
    return _joined(section.notes, *(f"Clue: {text}" for text in section.clues))


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _linked(notes: str, names: Sequence[str]) -> str:
    linked = with_links(notes, names)
    return linked if len(linked) <= NOTES_LIMIT else notes


def _add_page(
    campaign: Campaign, gm: Viewer, kind: str, name: str, text: str = "", gm_text: str = ""
) -> Page:
    new = pages.NewPage(name, kind, text=text, gm_text=gm_text, audience=Page.Audience.GM)
    return pages.add(campaign, gm, new)
