"""The disorder tables that a campaign starts with. They are our own, and not the game's."""

from typing import Annotated

from mechanics.fields import NAME_LIMIT, Number, Text
from mechanics.inputs import Record

Skill = Annotated[str, Text("Skill affected", NAME_LIMIT, help="Empty if there is none.")]
SkillModifier = Annotated[
    int, Number("Dark Future modifier", -10, 10, help="Highwayman doubles it on the sheet.")
]


class Entry(Record):
    key: str
    tier: str
    name: str
    effect: str
    skill: str = ""
    modifier: int = 0


def _table(tier: str, **rows: tuple[str, str] | tuple[str, str, str, int]) -> list[Entry]:
    columns = ("name", "effect", "skill", "modifier")
    return [
        Entry.model_validate({"key": key, "tier": tier, **dict(zip(columns, row, strict=False))})
        for key, row in rows.items()
    ]


STARTING_ENTRIES = (
    *_table(
        "harmless",
        car_talk=("Talks to the car", "Tells it everything, and waits for the answer."),
        mile_count=(
            "Counts the miles",
            "Reads each marker aloud, and starts over if one is missed.",
        ),
        lucky_token=("Lucky token", "Will not turn the key before touching it."),
        radio_on=("Needs the radio on", "Even static is better than quiet.", "Listen", -1),
        roadside_cairns=("Roadside cairns", "Stops to stack a few stones at every wreck."),
        polishing=("Endless polishing", "Cleans the same clean part at every halt."),
    ),
    *_table(
        "minor",
        broken_sleep=("Broken sleep", "Wakes at every passing engine.", "Spot", -1),
        tremor=("Unsteady hands", "They shake for an hour after any danger.", "Repair", -1),
        flat_voice=("Flat voice", "Good news and bad come out alike.", "Persuade", -1),
        mirror_watching=("Mirror watching", "Looks behind more than ahead.", "Drive", -1),
        hoarding=("Fuel hoarding", "Cannot pass a pump, or spare a drop for anyone."),
        no_names=("No names", "Refuses to learn the name of anyone who might die."),
    ),
    *_table(
        "costly",
        crash_replay=("The crash, again", "Screeching tyres bring it all back.", "Drive", -2),
        upgrade_hunger=("Upgrade hunger", "Flesh feels like a fault. Spare money goes on parts."),
        lost_hours=("Lost hours", "Arrives with no memory of the road.", "Navigate", -2),
        cab_bound=("Cab-bound", "Panics when out of sight of the vehicle."),
        double_cross=("Expects the double-cross", "Hears a trap in every deal.", "Barter", -2),
        all_in=("All in", "Feels alive only with a whole job's pay at stake."),
    ),
    *_table(
        "dangerous",
        no_brakes=("No brakes", "Cannot be the one who swerves, whoever is aboard."),
        dead_passengers=(
            "Dead passengers",
            "The dead ride along, and give directions.",
            "Spot",
            -3,
        ),
        all_machine=("All machine", "Believes that wounds are only damage, and refuses care."),
        war_never_ended=(
            "Still in the fight",
            "Takes any sudden move for an attack.",
            "Persuade",
            -3,
        ),
        shutdown=("Shutdown", "Under fire, may go still and silent at the wheel.", "Drive", -3),
        replaced=("They have been replaced", "Is sure that one of the crew is a copy."),
    ),
)
