"""What becomes of the people whom an agent loves."""

from mechanics.facts import Telling
from mechanics.fields import Item
from mechanics.rulesets.agents import facts, tables
from mechanics.rulesets.agents.rolling import D4
from mechanics.rulesets.agents.sheet import Turn, View
from mechanics.state import Bond


def living(view: View) -> list[Bond]:
    return [bond for bond in view.bonds if bond.strength]


def strongest(view: View) -> str | None:
    bond = max(living(view), key=lambda each: each.strength or 0, default=None)
    return bond.name if bond else None


def named(view: View, name: str) -> Bond:
    return next(bond for bond in view.bonds if bond.name == name)


def hurt_by(view: View, bond: Bond) -> int:
    """What it has lost since the last home scene."""
    return view.sheet.hurt.get(str(bond.order), 0)


def hurt(view: View) -> list[Bond]:
    return [bond for bond in view.bonds if hurt_by(view, bond)]


def living_items(view: View) -> list[Item]:
    def standing(bond: Bond) -> str:
        lost = hurt_by(view, bond)
        return f"Bond {bond.strength}" + (
            f", down {lost} since the last home scene" if lost else ""
        )

    return [Item(bond.name, bond.name, standing(bond)) for bond in living(view)]


def weaken(turn: Turn, name: str, points: int, telling: Telling, **data: int) -> None:
    bond = named(turn, name)
    before = bond.strength or 0
    after = max(0, before - points)
    turn.update_bond(bond, strength=after)
    turn.tell(telling, bond=name, before=before, after=after, **data)
    if before and not after:
        turn.tell(facts.BOND_BROKE, bond=name)


def strengthen(turn: Turn, name: str, points: int) -> None:
    """One that is already above CHA keeps its strength."""
    bond = named(turn, name)
    before = bond.strength or 0
    after = min(before + points, turn.sheet.cha)
    if after <= before:
        turn.tell(facts.BOND_FULL, bond=name)
        return
    turn.update_bond(bond, strength=after)
    turn.tell(facts.BOND_GREW, bond=name, before=before, after=after, points=after - before)


def begin(turn: Turn, name: str) -> None:
    strength = (turn.sheet.cha + 1) // 2
    turn.add_bond(name, strength)
    turn.tell(facts.BOND_BEGAN, bond=name, strength=strength)


def remember_hurt(turn: Turn, bond: Bond, points: int) -> None:
    """Note the harm for the next home scene. `bond` is as it stood before the loss."""
    lost = hurt_by(turn, bond) + min(points, bond.strength or 0)
    turn.update(hurt={**turn.sheet.hurt, str(bond.order): lost})


def can_lean(view: View) -> bool:
    return view.sheet.wp >= tables.WP_TO_LEAN and bool(living(view))


def leaning_items(view: View) -> list[Item]:
    """Each with what it may cost."""

    def cost(strength: int) -> str:
        worst, best = max(0, strength - D4.most), strength - D4.least
        falls = f"falls to between {worst} and {best}" if best else "falls to 0"
        return f"Bond {strength} {falls}" + ("" if worst else ", and could break")

    bonds = living(view) if can_lean(view) else []
    return [Item(bond.name, f"Lean on {bond.name}", cost(bond.strength or 0)) for bond in bonds]


def lean(turn: Turn, name: str) -> int:
    """The die if the lean holds, and otherwise 0."""
    die = D4.roll(turn, "Leaning", open=True)
    turn.update(wp=max(0, turn.sheet.wp - die))
    if not turn.sheet.wp:
        turn.tell(facts.LEANED_IN_VAIN, bond=name)
        return 0
    remember_hurt(turn, named(turn, name), die)
    weaken(turn, name, die, facts.LEANED, wp=turn.sheet.wp)
    return die
