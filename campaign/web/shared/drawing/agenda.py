"""What will fall due, as far as the viewer knows."""

from typing import NamedTuple

from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState
from campaign.web.shared.drawing.offers import cancel_url
from mechanics import gametime
from mechanics.common.clock import Coming, agenda
from mechanics.state import Reminder


class Due(NamedTuple):
    character: str
    """Empty for a progress clock or a reminder."""
    label: str
    when: str
    wait: str
    minutes: int
    prompt_id: str
    cancel_url: str
    edit_url: str
    secret: bool


def coming(known: KnownState, character_id: str | None = None) -> list[Due]:
    whole = agenda(known.state)
    return _seen(known, [each for each in whole if character_id in (None, each.character_id)])


def reminders(known: KnownState) -> list[Due]:
    """The reminders alone, for a page that has no use for the whole agenda."""
    in_order = sorted(known.state.table.reminders, key=lambda each: each.due)
    return _seen(known, [Coming(each.due, "", each.text, part=each) for each in in_order])


def _seen(known: KnownState, entries: list[Coming]) -> list[Due]:
    state = known.state
    return [
        Due(
            character=state.characters[each.character_id].name if each.character_id else "",
            label=each.label,
            when=state.moment(each.minute),
            wait=gametime.duration(minutes),
            minutes=minutes,
            prompt_id=each.prompt.id if each.prompt else "",
            cancel_url=cancel_url(known, each.character_id)
            if each.prompt and known.viewer.is_gm
            else "",
            edit_url=_edit_url(known, each),
            secret=bool(each.part and each.part.secret),
        )
        for each in entries
        for minutes in [max(0, each.minute - state.table.clock)]
    ]


def _edit_url(known: KnownState, due: Coming) -> str:
    if due.part is None or not known.viewer.is_gm:
        return ""
    action = "edit_reminder" if isinstance(due.part, Reminder) else "edit_clock"
    return ActionLinks(known.viewer.campaign.id, action, subject=due.part.id).form
