from typing import Any

from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR
from mechanics.rulesets.strands import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Story, Writing

VOSS, KESSA, ORRIN, LUCAN = RETINUE = (
    "Interrogator Voss",
    "Kessa Dray",
    "Adept Orrin",
    "Lucan Thale",
)


def _hit(who: str | tuple[str, ...], track: str, stress: int, description: str) -> Beat:
    return Beat("hit", who, {"track": track, "stress": stress, "description": description})


def _absorb(who: str, terms: str = "", **phrases: str) -> Beat:
    named = {f"{severity}_phrase": phrase for severity, phrase in phrases.items()}
    concession = {"concede": True, "terms": terms} if terms else {}
    return Beat("absorb", who, {"consequences": list(phrases), **named, **concession})


def _heal(who: str, disorder: str, *dice: int, helper: str = "") -> Beat:
    how = {"by": "helper", "helper": f"@{helper}"} if helper else {"by": "self"}
    return Beat("heal", who, {"disorder": disorder, **how}, dice)


def _end(title: str, recap: str, **conditions: Any) -> Beat:
    return Beat("end_session", inputs={"title": title, "recap": recap, **conditions})


TITHE = Story(
    "The Tithe of Saint Orsola",
    "An Inquisitor's retinue asks why a hive world has paid its tithe twice.",
    pages=story_pages.TITHE,
    cast=(
        Newcomer(
            name=VOSS,
            pronouns="she/her",
            skills={"Alertness": 3, "Intimidation": 4},
            sheet={
                "might": 1,
                "will": 4,
                "wealth": 2,
                "science": 1,
                "aspects": ["Doubt is for other people", "My master's voice"],
            },
            bonds=({"name": "Inquisitor Maelorn", "note": "Has not written in a year."},),
            biography="Carries a seal that opens every door, and has begun to dread them. Maelorn "
            "took her from an orphanage at nine, and she has never disobeyed him.",
        ),
        Newcomer(
            name=KESSA,
            pronouns="she/her",
            skills={"Agility": 3, "Stealth": 4},
            sheet={
                "might": 4,
                "will": 2,
                "aspects": ["Last of the Ninth", "First through the door"],
            },
            bonds=({"name": "Corporal Imre, killed at Hask"},),
            biography="A sergeant whose regiment was struck from the rolls by a clerk's error. "
            "Officially she is dead, which she says saves on paperwork.",
        ),
        Newcomer(
            name=ORRIN,
            pronouns="he/him",
            skills={"Engineering": 4, "Repair": 3},
            sheet={
                "will": 2,
                "wealth": 1,
                "science": 4,
                "aspects": ["Flesh can be repaired", "Asks one question too many"],
            },
            bonds=({"name": "Vesper, a servo-skull", "note": "Was once his teacher."},),
            biography="A surgeon of the forge, on loan, and in no hurry to be returned. He "
            "apologises to machines, and is learning to do so to patients.",
        ),
        Newcomer(
            name=LUCAN,
            pronouns="he/him",
            skills={"Charm": 3, "Oratory": 4},
            sheet={
                "might": 1,
                "will": 1,
                "wealth": 5,
                "refresh": 4,
                "aspects": ["Third son of a great house", "Everyone has a price"],
            },
            bonds=({"name": "House Thale"}, {"name": KESSA, "note": "Owes her his life, twice."}),
            biography="Pays for the ship, and would like that mentioned more often. The money is "
            "borrowed, and he would like that mentioned less.",
        ),
    ),
    beats=(
        Writing(
            "",
            "The tithe barges rise on schedule. Nobody can say who loaded the second "
            "fleet. The governor calls it piety, and would rather you came to dinner "
            "than to the docks.",
        ),
        _hit(
            (KESSA, VOSS),
            "health",
            3,
            "The dock gang opens fire from the cranes. They are weeping as they do it, "
            "and they aim to keep you from one barge only.",
        ),
        _absorb(KESSA),
        _absorb(VOSS, minor="Grazed scalp"),
        Beat("fate_point", KESSA, {"points": -1}),
        _hit(
            LUCAN,
            "status",
            7,
            "The governor's steward reads Lucan's debts aloud. He does it between the "
            "fish and the meat, and he has the figures right.",
        ),
        _absorb(
            LUCAN, "I withdraw, and the steward keeps my letter.", major="The talk of the spire"
        ),
        Beat("agree_concession", LUCAN, {"agree": True}),
        _heal(VOSS, "health:minor", 0, 1, -1, 0, helper=ORRIN),
        Beat("wait", inputs={"minutes": 4 * HOUR}),
        _end(
            "Twice paid",
            "A gunfight on the docks, and a worse one over dinner. The retinue learns "
            "that the second tithe weighs exactly as much as the people missing from "
            "the lower hive.",
            facilities=1,
            typed_dice=True,
        ),
        _heal(LUCAN, "status:major", -1, -1, 0, -1),
        Writing(LUCAN, "Mother has heard already. Her letter is one line long."),
        Beat("wait", inputs={"minutes": 6 * DAY}),
        Beat("start_session"),
        _hit(
            (VOSS, ORRIN),
            "composure",
            4,
            "The second fleet's holds are full of pilgrims, singing. They have been "
            "packed like grain, and they have welded the doors from the inside.",
        ),
        _absorb(VOSS),
        _absorb(ORRIN, major="Still hears the hymn"),
        _hit(
            KESSA,
            "health",
            11,
            "A cargo loader pins Kessa to the bulkhead. She could get clear, if she let "
            "go of the door that the others are behind.",
        ),
        _absorb(KESSA, extreme="Crushed right arm"),
        Beat("fate_point", VOSS, {"points": -2}),
        _hit(
            VOSS,
            "composure",
            2,
            "The manifest bears Inquisitor Maelorn's seal. Voss knows the chip in its "
            "rim. She made it herself, at ten, by dropping it.",
        ),
        _absorb(VOSS),
        Writing("", "The seal is real. [[Maelorn]] is aboard the lead barge.", Audience.GM),
        Beat("wait", inputs={"minutes": 7 * HOUR}),
        _end(
            "The singing hold",
            "Kessa loses an arm holding the door. Voss reads one page, and has to be led away.",
            facilities=2,
            cybernetics=3,
            typed_dice=True,
        ),
        _heal(KESSA, "health:extreme", 1, 0, 0, 0, helper=ORRIN),
        _heal(ORRIN, "composure:major", -1, 0, -1, -1),
        Writing(ORRIN, "The arm is good work. She has not looked at it yet."),
        Writing(
            VOSS,
            "Report to [[Inquisitor Maelorn]], ninth draft. *My lord, your seal has been "
            "stolen.* If I send it, he will have to answer.",
        ),
        Beat("wait", inputs={"minutes": 23 * DAY}),
        Beat(
            "change_aspect",
            KESSA,
            {"replaces": "First through the door", "text": "Steel remembers"},
        ),
        Writing(KESSA, "It does not shake. I had not known how much I relied on the shaking."),
        Beat("start_session"),
        _hit(
            ORRIN,
            "health",
            7,
            "The reliquary is wired. Orrin sees the thread just after he has begun to "
            "admire the hinge.",
        ),
        _absorb(ORRIN, severe="Shrapnel in the lung"),
        _hit(
            LUCAN,
            "composure",
            4,
            "The pilgrims know Lucan's name, and thank him. It was House Thale that "
            "paid for the barges.",
        ),
        _absorb(LUCAN, minor="Cannot meet their eyes"),
        Beat("fate_point", ORRIN, {"points": 1}),
        _heal(ORRIN, "health:severe", 0, 0, 1, -1, helper=ORRIN),
        Beat("wait", inputs={"minutes": 2 * HOUR}),
        _hit((VOSS, KESSA), "composure", 5, "Maelorn steps out of the choir, and smiles."),
    ),
    filler=tuple(
        Beat("fate_point", name, {"points": points}) for name in RETINUE for points in (-1, 1)
    ),
)
