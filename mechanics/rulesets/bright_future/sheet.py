import builtins
from collections.abc import Callable, Set
from typing import Annotated, Any, Self

from mechanics import state, turn, view
from mechanics.errors import Refused
from mechanics.fields import Flag, Number
from mechanics.inputs import Record
from mechanics.rulesets.bright_future import tables
from mechanics.scores import Worn

# The sheet has attributes called `int` and `str`, which hide the types inside its class.
Whole = builtins.int
Key = builtins.str

_HP = ("Max hit points", "HP max", "Maximum HP", "Hit point maximum", "HP", "Hit points")


def modifier(score: int) -> int:
    return (score - 10) // 2


def _lowest_score(modifier: int) -> int:
    return max(1, 10 + 2 * modifier)


def _ability(key: str) -> Number:
    name = tables.ABILITIES[key]
    headers = (f"{name} score", f"{key} score", f"{key} mod", f"{name} modifier")
    return Number(
        name,
        1,
        30,
        group="Abilities",
        headers=headers,
        from_modifier=_lowest_score,
        remark=_before_srid(lambda seen: ability_score(seen, key)) if key == "con" else None,
    )


def _before_srid(now: Callable[[view.AnyView], int]) -> Callable[[view.AnyView], str]:
    def remark(seen: view.AnyView) -> str:
        holds = seen.character_id is not None and seen.has("srid")
        return f"From before SRID. With it, the sheet shows {now(seen)}." if holds else ""

    return remark


def _aspect(key: str) -> Number:
    name = tables.ASPECTS[key].name
    return Number(name, 0, 99, group="Present Stability", locked=True, blank="Full")


def _when_holding(issue: str) -> dict[str, Any]:
    def holds(seen: view.AnyView) -> bool:
        return seen.character_id is not None and seen.has(issue)

    return {"gm_only": True, "group": "This game session", "when": holds}


class Sheet(state.Sheet):
    level: Annotated[Whole, Number("Level", 1, 20, group="Basics", headers=("Lvl", "Lv"))] = 1
    max_hp: Annotated[
        Whole,
        Number(
            "Maximum hit points",
            1,
            999,
            group="Basics",
            headers=_HP,
            is_maximum=True,
            remark=_before_srid(lambda seen: max_hp(seen)),
        ),
    ] = 10
    str: Annotated[Whole, _ability("str")] = 10
    dex: Annotated[Whole, _ability("dex")] = 10
    con: Annotated[Whole, _ability("con")] = 10
    int: Annotated[Whole, _ability("int")] = 10
    wis: Annotated[Whole, _ability("wis")] = 10
    cha: Annotated[Whole, _ability("cha")] = 10
    cha_save_proficient: Annotated[
        bool,
        Flag(
            "Proficient in Charisma saves",
            group="Stability save",
            headers=("Cha save prof", "Cha save proficiency", "Cha prof"),
        ),
    ] = False
    save_bonus: Annotated[
        Whole,
        Number("Save bonus", -10, 10, group="Stability save", help="From items and the like."),
    ] = 0
    detachment: Annotated[Whole, _aspect("detachment")] = 0
    trauma: Annotated[Whole, _aspect("trauma")] = 0
    unnatural: Annotated[Whole, _aspect("unnatural")] = 0
    lost_beyond: dict[Key, Whole] = {}
    craved: Annotated[bool, Flag("Craving called", **_when_holding("addiction"))] = False
    hindered: Annotated[
        Whole, Number("Dysmorphia used", 0, tables.DYSMORPHIA_USES, **_when_holding("dysmorphia"))
    ] = 0

    @property
    def proficiency(self) -> Whole:
        return 2 + (self.level - 1) // 4

    def score(self, aspect_or_ability: Key) -> Whole:
        score: Whole = getattr(self, aspect_or_ability)
        return score

    def worn(self, aspect: Key) -> Worn:
        return Worn(self.score(aspect), self.lost_beyond.get(aspect, 0))

    def maximum(self, aspect: Key) -> Whole:
        ability = self.score(tables.ASPECTS[aspect].ability)
        return max(1, tables.ASPECT_BASE + self.proficiency + modifier(ability))

    def settled(self, options: Any, before: Self | None, given: Set[Key]) -> Self:
        worn = {}
        for key, aspect in tables.ASPECTS.items():
            maximum = self.maximum(key)
            if key in given and self.score(key) > maximum:
                raise Refused(f"{aspect.name} can be {maximum} at most for this character.", key)
            if key in given or before is None:
                worn[key] = Worn(self.score(key) if key in given else maximum)
            else:
                worn[key] = before.worn(key).rescaled(before.maximum(key), maximum)
        beyond = {key: each.beyond for key, each in worn.items() if each.beyond}
        return self.but(**{key: each.score for key, each in worn.items()}, lost_beyond=beyond)


class Options(state.Options):
    downtime_points: Annotated[
        int,
        Number("Points for recuperating", 1, 99, help="The Stability that one activity restores."),
    ] = 3
    craving_dc: Annotated[
        int, Number("Craving DC", help="The save against an addiction's craving.", gm_only=True)
    ] = 8
    hidden: Annotated[
        bool,
        Flag(
            "Hidden Stability",
            help="Only the GM sees scores, losses, DCs and outcomes. Turning it off reveals the "
            "whole history.",
        ),
    ] = False
    feeling: Annotated[
        bool,
        Flag(
            "Tell players how they feel",
            help="With Hidden Stability, players see one word: steady or shaken. Only you can "
            "then change what a maximum depends on.",
        ),
    ] = False


View = view.View[Sheet, Options, Record, state.Downtime]
Turn = turn.Turn[Sheet, Options, Record, state.Downtime]


def ability_score(seen: View, ability: str) -> int:
    """The score once long-term issues have lowered it."""
    penalty = tables.SRID_CONSTITUTION if ability == "con" and seen.has("srid") else 0
    return max(1, seen.sheet.score(ability) - penalty)


def max_hp(seen: View) -> int:
    """The maximum once long-term issues have lowered it."""
    return max(1, seen.sheet.max_hp - (seen.sheet.level if seen.has("srid") else 0))


def bond_maximum(sheet: Sheet) -> int:
    return tables.BOND_BASE + modifier(sheet.cha)


def bond_default(sheet: Sheet) -> int:
    return max(1, modifier(sheet.cha))
