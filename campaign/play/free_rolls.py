"""Dice that no rule asked for. They change nothing, and go into the history."""

import re
from dataclasses import dataclass
from secrets import SystemRandom

from campaign.models import Event
from campaign.play.event_values import roll_values
from campaign.play.ledger import Ledger, once
from campaign.visible.viewer import Viewer
from mechanics.common import facts
from mechanics.custom.dice import plain_roll
from mechanics.custom.formulas import BadFormula
from mechanics.engine.dice import RolledDice
from mechanics.errors import Refused
from mechanics.facts import Fact
from mechanics.log import Throw
from mechanics.state import Audience

_FOR = re.compile(r"(?:^| )for ", re.IGNORECASE)


@dataclass(frozen=True)
class FreeRoll:
    dice: str
    reason: str = ""
    audience: Audience = Audience.EVERYONE


def as_typed(dice: str, reason: str = "", audience: Audience = Audience.EVERYONE) -> FreeRoll:
    """The reason may also follow the dice: 3d6 for the lock."""
    dice, *after_them = _FOR.split(" ".join(dice.split()), maxsplit=1)
    reasons = filter(None, [*after_them, " ".join(reason.split()).removeprefix("for ")])
    return FreeRoll(dice, ", ".join(reasons), audience)


def roll(viewer: Viewer, wanted: FreeRoll, *, key: str = "") -> list[Event]:
    return once(viewer, key, wanted, lambda ledger: add_roll(ledger, wanted))


def add_roll(ledger: Ledger, wanted: FreeRoll) -> None:
    """Its reason is a fact, and not words, so that nobody can reword it once the dice are seen."""
    try:
        amount = plain_roll(wanted.dice, label=wanted.dice)
    except BadFormula as problem:
        raise Refused(problem.reason, "dice") from None
    author, dice = ledger.author, RolledDice(SystemRandom())
    total, faces = dice.throw(amount, "")
    who = "The GM" if author.is_gm else author.membership.user.username
    data = {"who": who, "dice": wanted.dice, "reason": wanted.reason, "total": total}
    ledger.add(
        facts=[Fact(facts.ROLLED_FOR if wanted.reason else facts.ROLLED_FREELY, data)],
        kind=Event.Kind.PLAY,
        action=Event.FREE_ROLL,
        rolls=[roll_values(Throw(amount, total, tuple(faces)))],
        dice_source=dice.source,
        result=total,
        audience=wanted.audience,
        confidant_id=None if author.is_gm else author.user_id,
    )
