"""The actions that the pages would offer, described well enough for a program to take them."""

from typing import Any

from campaign.api import shapes
from campaign.visible.known import KnownState
from campaign.visible.waiting.characters import answerable
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from mechanics.actions import Action, Kind
from mechanics.engine.availability import asked_fields
from mechanics.fields import Choice, Day, Field, Flag, Lines, Number, Several, Text
from mechanics.inputs import defaults_of
from mechanics.view import AnyView


def available_actions(known: KnownState, view: AnyView) -> list[shapes.Action]:
    if known.viewer.campaign.archived:
        return []
    found = offers.answers_to(known, view, answerable(view))
    for place in (view, known.view):
        found += [offer for kind in Kind for offer in offers.startable(known, place, kind)]
    return [_action(known, offer) for offer in found if offer.reason is None]


def _action(known: KnownState, offer: Offer) -> shapes.Action:
    action, view = offers.locate(known, offer)
    fields = asked_fields(action.inputs, view)
    return shapes.Action(
        key=offer.key,
        label=offer.label,
        summary=offer.summary,
        for_table=action.for_table,
        rolls=action.rolls,
        takes_dice=action.rolls and view.may_type_dice,
        prompt=offer.prompt_id or None,
        note=offer.note,
        inputs=[_input(action, key, field, view) for key, field in fields.items()],
    )


def _input(action: Action, key: str, field: Field, view: AnyView) -> shapes.Input:
    defaults = defaults_of(action.inputs)
    # What an edit leaves out keeps its present value, so the declared default would mislead.
    default = {"default": defaults[key]} if key in defaults and not action.present else {}
    return shapes.Input(
        key=key,
        label=field.label,
        help=field.help,
        required=key not in defaults,
        **default,
        **_accepted(field, view),
    )


def _accepted(field: Field, view: AnyView) -> dict[str, Any]:
    match field:
        case Number():
            step = 0.5 if field.halves else 1
            return {"type": "number", "minimum": field.low, "maximum": field.high, "step": step}
        case Choice():
            kind = "list" if isinstance(field, Several) else "choice"
            return {"type": kind, "choices": field.offered(view)}
        case Flag():
            return {"type": "boolean"}
        case Text():
            return {"type": "text", "max_length": field.limit}
        case Lines():
            return {"type": "list", "max_length": field.most}
        case Day():
            return {"type": "date"}
    raise TypeError(f"The API cannot describe a {type(field).__name__} field.")
