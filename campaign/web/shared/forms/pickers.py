"""The order of a list of threats or disorders: what the GM is likeliest to want comes first."""

from collections.abc import Sequence

from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.action_forms import ActionForm
from campaign.web.shared.forms.inputs import GAME, ItemField, encoded
from mechanics.fields import Item
from mechanics.tables import OWN

MOST_RECENT = 4
_EVENTS_READ = 60


def arrange(form: ActionForm, viewer: Viewer) -> None:
    """“Something else”, the recent rows, the GM's own, and then the rest. Only drawing changes."""
    keeping = form.action.keeps
    if not (keeping and keeping.shown_with):
        return
    key, own_values = keeping.shown_with
    field = form.fields.get(GAME + key)
    if not isinstance(field, ItemField):
        return
    form.fields[GAME + key] = form.fields.pop(GAME + key)  # Under the boxes for one's own.
    unlisted = [item for item in field.items if item.value in map(encoded, own_values)]
    rows = [item for item in field.items if item not in unlisted]
    recent = _recent(viewer, form.action.key, rows) if field.is_long else []
    own = [item for item in rows if item.value.startswith(OWN) and item not in recent]
    usual = keeping.table.label if unlisted or recent or own else ""
    field.leading = [
        *(item._replace(group="") for item in unlisted),
        *(_under("Recent", item) for item in recent),
        *(_under("Your own", item) for item in own),
    ]
    field.items = [
        item._replace(group=item.group or usual) for item in rows if item not in (*recent, *own)
    ]


def _under(heading: str, item: Item) -> Item:
    return item._replace(group=heading, help=" · ".join(filter(None, (item.group, item.help))))


def _recent(gm: Viewer, action: str, rows: Sequence[Item]) -> list[Item]:
    """An event keeps no inputs, so a row is known by its name among the facts."""
    if not gm.is_gm:
        return []
    events = gm.events().filter(action=action, undone=False, struck=False).order_by("-seq")
    by_name = {item.label: item for item in rows}
    named = dict.fromkeys(
        value
        for facts in events.values_list("facts", flat=True)[:_EVENTS_READ]
        for fact in facts
        for value in fact["data"].values()
        if isinstance(value, str) and value in by_name
    )
    return [by_name[name] for name in named][:MOST_RECENT]
