"""Beginning a campaign, and changing what it is."""

from collections.abc import Mapping
from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

from django.db import transaction

from campaign import games
from campaign.games import versions
from campaign.models import (
    Campaign,
    Character,
    Event,
    Membership,
    User,
)
from campaign.play import access, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, locked, once
from campaign.store import allowances
from campaign.visible.viewer import Viewer, viewer_of
from campaign.world import link_index
from mechanics.common import facts
from mechanics.engine import flat_state
from mechanics.errors import Refused
from mechanics.facts import Fact
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Text
from mechanics.formats.rules_file import Rules
from mechanics.view import View


def begin(
    user: User,
    name: str,
    ruleset: str | Rules,
    options: Mapping[str, Any] | None = None,
    *,
    pitch: str = "",
    key: str = "",
    **present: Any,
) -> Viewer:
    """Create a campaign with `user` as its GM.

    An ongoing one gives its `present` clock, session and phase.
    """
    access.refuse_guest(user, "start a campaign")
    version = None if isinstance(ruleset, str) else versions.version_of(ruleset)
    game = games.built(version.text) if version else games.named(str(ruleset))
    state = game.begin(options, rules_version=version.digest if version else "", **present)
    name = Text("The name", NAME_LIMIT).clean(name, View(state))
    pitch = Text("The pitch", PROSE_LIMIT).clean(pitch, View(state))
    if not name:
        raise Refused("The campaign needs a name.", "name")
    # There is no campaign yet to remember the one-time key, so the key decides the id.
    id = uuid5(NAMESPACE_OID, ascii((user.id, user.date_joined, key))) if key else uuid4()
    values = {"name": name, "pitch": pitch, **flat_state.flatten(state)[flat_state.CAMPAIGN]}

    def write(ledger: Ledger) -> None:
        ledger.add(
            facts=[Fact(facts.CAMPAIGN_BEGAN, {"game": state.ruleset.name})],
            kind=Event.Kind.PEOPLE,
            action="begin",
            changes=flat_state.changes_between(None, state),
        )

    with transaction.atomic():
        campaign, created = Campaign.objects.get_or_create(
            id=id, defaults={**values, "creator": user}
        )
        if created:
            allowances.check_campaigns(user)
            Membership.objects.create(campaign=campaign, user=user, is_gm=True)
            if version:
                versions.keep(campaign, version)
            link_index.record(campaign, [campaign])
        gm = viewer_of(user, id)
        sent = (name, pitch, version or ruleset, options or {}, present)
        once(gm, key, sent, write)
    return gm


def change_game(gm: Viewer, ruleset: str, *, key: str = "") -> None:
    def write(ledger: Ledger) -> None:
        if Character.objects.filter(campaign=ledger.campaign).exists():
            raise Refused("The game is fixed, now that the campaign has characters.")
        before = ledger.state
        kept = ("clock", "phase", "session", *flat_state.TABLE_PARTS.values())
        present = {name: getattr(before.table, name) for name in kept}
        ledger.state = games.named(ruleset).begin(**present)
        ledger.add(
            facts=[Fact(facts.GAME_CHANGED, {"game": ledger.state.ruleset.name})],
            kind=Event.Kind.PEOPLE,
            action="change_game",
            changes=flat_state.changes_between(before, ledger.state),
        )

    gm.require_gm()
    once(gm, key, ruleset, write)


def describe(gm: Viewer, opened: Opened | None = None, /, **details: Any) -> None:
    """Change what is outside the rules and the history: the name, the dates, being archived."""
    gm.require_gm()
    with locked(gm, stamps.everyone, even_if_archived="archived" in details) as campaign:
        changes = changes_to(campaign, details, opened)
        for name, value in changes.items():
            setattr(campaign, name, value)
        campaign.save(update_fields=list(changes))
        link_index.record(campaign, [campaign])
