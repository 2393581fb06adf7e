"""The GM marks a person dead or lost, or takes that back. It is an event, but outside undo."""

from campaign.models import Event, Page
from campaign.play import pages
from campaign.play.ledger import Ledger, once
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics import people
from mechanics.errors import Refused
from mechanics.facts import Fact
from mechanics.state import Audience


def mark(gm: Viewer, page: Page, fate: str, text: str = "", *, key: str = "") -> list[Event]:
    """Players read the event only if all of them can read the page."""

    def write(ledger: Ledger) -> None:
        if page.fate == fate:
            raise Refused(f"{page.name} is {fate} already." if fate else f"{page.name} is back.")
        page.fate, page.fate_session = fate, ledger.state.table.session if fate else 0
        page.save(update_fields=["fate", "fate_session"])
        is_open = page.audience == Page.Audience.EVERYONE
        event = ledger.add(
            kind=Event.Kind.PEOPLE,
            action=Event.MARK_FATE,
            facts=[Fact(people.FATES[fate], {"person": page.name})],
            mark=people.FATES[fate].mark,
            text=text,
            audience=Audience.EVERYONE if is_open else Audience.GM,
        )
        link_index.point_at(page, event)

    gm.require_gm()
    with pages.changing(gm, page):
        return once(gm, key, (page.id, fate, text), write)
