"""The disorders that a text sets off, for any template that shows a GM one."""

from typing import cast
from uuid import UUID

from jinja2 import pass_context
from jinja2.runtime import Context

from campaign.visible.known import known_to
from campaign.visible.triggers import Cue, Triggers


@pass_context
def triggers(context: Context) -> Triggers:
    """One for all the texts of a page."""
    request = context["request"]
    if not hasattr(request, "triggers"):
        request.triggers = Triggers(known_to(context["viewer"]))
    return cast(Triggers, request.triggers)


@pass_context
def cues_in(context: Context, *texts: str, of: UUID, page: UUID | None = None) -> list[Cue]:
    """`of` is the id of the texts' owner. A player gets none."""
    return triggers(context).cues("\n".join(texts), of, page) if context["viewer"].is_gm else []
