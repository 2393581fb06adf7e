"""Keeping the words of a page that is merged into another page, or into a character."""

from campaign.models import Campaign, Character, Page
from campaign.models.characters import WRITING_LIMIT
from campaign.play import pages
from campaign.visible.links import text_to_edit
from campaign.visible.viewer import Viewer
from campaign.world import link_index, reviews
from mechanics.errors import Refused


def stays_readable(double: Page, someone: Page | Character) -> bool:
    """Whether its text can join theirs without reaching anyone new. If not, only the GM gets it."""
    if double.audience == Page.Audience.EVERYONE:
        return True
    if isinstance(someone, Character) or reviews.awaits_review(double):
        return False
    is_private = someone.audience == Page.Audience.GM
    return is_private and someone.keeper_id in (None, double.keeper_id)


def pass_on_words(
    campaign: Campaign, viewer: Viewer, double: Page, someone: Page | Character
) -> None:
    """Add a merged page's text to the page or character that remains. It needs the lock."""
    owner = someone.keeper_id if isinstance(someone, Page) else someone.player_id
    is_open = stays_readable(double, someone)
    if double.text and not (viewer.is_gm or (is_open and viewer.controls(owner))):
        raise Refused(
            f"Only the GM can add this page's text to {someone.name}. Ask them to merge it."
        )
    text = double.text if is_open else ""
    for_the_gm = _joined("" if is_open else double.text, double.gm_text)
    if not (text or for_the_gm):
        return
    if text:
        _note_writers(double, someone)
    if isinstance(someone, Page):
        _add_to_page(campaign, viewer, double, someone, text, for_the_gm)
    else:
        _add_to_character(campaign, double, someone, text, for_the_gm)


def _note_writers(double: Page, someone: Page | Character) -> None:
    """A published book needs the yes of each player whose words move."""
    authors = double.versions.filter(by_gm=False).values_list("author", flat=True)
    someone.refresh_from_db(fields=["other_writers"])
    someone.other_writers = list({*someone.other_writers, *double.other_writers, *authors})
    someone.save(update_fields=["other_writers"])


def _add_to_page(
    campaign: Campaign, viewer: Viewer, double: Page, page: Page, text: str, for_the_gm: str
) -> None:
    page.refresh_from_db()
    if not text and not viewer.is_gm:
        # A version in a player's name would show them that there was a GM's part to move.
        viewer = Viewer(campaign.memberships.filter(is_gm=True).earliest("user"))
    known = _joined(text_to_edit(viewer, page), text and text_to_edit(viewer, double))
    page.text, page.gm_text = _joined(page.text, text), _joined(page.gm_text, for_the_gm)
    link_index.take_over(double, page)
    pages.save(campaign, viewer, [page], known_text=known)


def _add_to_character(
    campaign: Campaign, double: Page, character: Character, text: str, for_the_gm: str
) -> None:
    character.refresh_from_db()
    character.biography = _joined(character.biography, text)
    character.gm_notes = _joined(character.gm_notes, for_the_gm)
    if max(len(character.biography), len(character.gm_notes)) > WRITING_LIMIT:
        raise Refused(
            f"Together the texts pass a sheet's limit of {WRITING_LIMIT:,} characters. "
            "Shorten the page first."
        )
    character.save(update_fields=["biography", "gm_notes"])
    link_index.take_over(double, character)
    link_index.record(campaign, [character])


def _joined(first: str, second: str) -> str:
    return first if first == second else "\n\n".join(filter(None, [first, second]))
