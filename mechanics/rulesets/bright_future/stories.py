from mechanics.creation import Newcomer, bonds_from
from mechanics.gametime import DAY, HOUR
from mechanics.state import Audience
from mechanics.story import Beat, Story, Writing

CREW = ("Akra", "Bram Okonkwo", "Sister Ilse", "Tamsin")


def _threat(who: str | tuple[str, ...], entry: str, description: str, *dice: int) -> Beat:
    inputs = {"entry": entry, "description": description}
    return Beat("threat", who, inputs, dice, ask=not dice)


LANTERN = Story(
    "The Long Dark of the Lantern",
    "A salvage crew follows a dead colony ship past the edge of the charts.",
    cast=(
        Newcomer(
            name="Akra",
            sheet={"level": 4, "max_hp": 36, "str": 16, "con": 14, "wis": 10, "cha": 14},
            bonds=bonds_from({"Mara, her sister": 5, "The Lantern's crew": 3}),
            biography="A hull-cutter from the yards at Ceres. Sends her pay home, never visits.",
        ),
        Newcomer(
            name="Bram Okonkwo",
            sheet={"level": 4, "max_hp": 22, "int": 18, "wis": 12, "cha": 10},
            bonds=bonds_from({"Professor Adeyemi": 4}),
            biography="A navigator who would rather be right than safe.",
        ),
        Newcomer(
            name="Sister Ilse",
            sheet={"level": 4, "max_hp": 27, "wis": 17, "cha": 15, "cha_save_proficient": True},
            bonds=bonds_from({"The Order of the Quiet Hour": 6, "Akra": 2}),
            biography="The ship's medic and, when asked, its confessor.",
        ),
        Newcomer(
            name="Tamsin",
            sheet={"level": 4, "max_hp": 25, "dex": 17, "int": 12, "wis": 8, "cha": 13},
            bonds=bonds_from({"Old Joss": 3}),
            biography="A pilot with three names on three licences.",
        ),
        Newcomer(name="The Passenger", sheet={"level": 9, "int": 20}, hidden=True),
    ),
    beats=(
        Writing("", "The *Perpetua* hangs dark against the nebula. Her airlock opens unasked."),
        _threat(CREW, "corpse", "The captain is still strapped to her chair.", 6, 15, 11, 13),
        Beat("wait", inputs={"minutes": 2 * HOUR}),
        _threat(CREW, "non_euclidean", "Deck nine is longer than the ship.", 14, 4, 9, 7),
        Writing("", "Something came back aboard in Tamsin's suit.", Audience.GM),
        Beat(
            "end_session",
            inputs={
                "title": "The open airlock",
                "recap": "The crew boards the *Perpetua*, finds her captain, and loses an hour on "
                "a deck that should not fit.",
            },
        ),
        Beat("recuperate", "Bram Okonkwo", {"unnatural": 2}),
        Beat("tend_bond", "Sister Ilse", {"bond": "Akra"}),
        Beat("recuperate", "Tamsin", {"unnatural": 1}),
        Writing("Akra", "I started a letter to Mara. Got as far as *we found the captain*."),
        Beat("wait", inputs={"minutes": 5 * DAY}),
        Beat("start_session"),
        _threat(
            CREW, "mutilated_corpse", "The sleepers' pods were opened from within.", 5, 17, 14, 8
        ),
        Beat("snap_response", "Akra", {"response": "blame"}),
        Beat("blame", "Akra", {"bond": "Mara, her sister"}, [2]),
        Beat("wait", inputs={"minutes": 40}),
        _threat("Tamsin", "imminent_death", "The bulkhead shuts, and the air goes.", 3),
        Beat("snap_response", "Tamsin", {"response": "flight"}, [3]),
        Beat("wait", inputs={"minutes": HOUR}),
        Beat("rest", CREW),
        Beat("long_term", "Akra", {"issues": ["addiction"], "habit": "Combat stimulants"}),
        Beat("long_term", "Tamsin", {"issues": ["dysmorphia"], "body": "One that needs no air"}),
        Beat(
            "end_session",
            inputs={
                "title": "The sleepers",
                "recap": "Four thousand pods, all empty. Akra says things to her sister that she "
                "cannot take back, and Tamsin runs.",
            },
        ),
        Beat("recuperate", "Akra", {"trauma": 3}),
        Beat("recuperate", "Tamsin", {"trauma": 3}),
        Beat("tend_bond", "Bram Okonkwo", {"bond": "Professor Adeyemi"}),
        Writing("Sister Ilse", "The stimulant locker is two ampoules short. I have said nothing."),
        Beat("wait", inputs={"minutes": 9 * DAY}),
        Beat("start_session"),
        _threat(CREW, "far_realm_creature", "It unfolds from the reactor housing.", 16, 2, 13, 18),
        _threat("Bram Okonkwo", "far_realm_study", "Bram takes notes. He cannot stop.", 11),
        Beat("snap_response", "Bram Okonkwo", {"response": "bury"}),
        _threat(("Akra", "Sister Ilse"), "friend_betrayal", "Tamsin has sold the coordinates."),
    ),
    filler=tuple(
        beat
        for name in CREW
        for beat in (
            _threat(name, "seen_attack", "A brawl on the docks turns ugly.", 2),
            Beat("recover", name, {"aspect": "trauma", "points": 1}),
        )
    ),
)

ORCHARD = Story(
    "The Glass Orchard",
    "Envoys winter on a world where the trees remember. Only the GM knows how they are holding up.",
    options={"hidden": True, "feeling": True},
    cast=(
        Newcomer(
            name="Envoy Castellane", sheet={"level": 2, "cha": 16}, bonds=bonds_from({"Luc": 4})
        ),
        Newcomer(name="Dr Imani Roe", sheet={"level": 2, "int": 15}, bonds=bonds_from({"Home": 3})),
    ),
    beats=(
        _threat(
            ("Envoy Castellane", "Dr Imani Roe"),
            "unnatural_psionics",
            "A tree says your name.",
            3,
            12,
        ),
        Beat("end_session", inputs={"title": "Landfall", "recap": "The orchard expected them."}),
        Beat("tend_bond", "Dr Imani Roe", {"bond": "Home"}),
        Beat("wait", inputs={"minutes": 12 * DAY}),
        Beat("start_session"),
        _threat("Envoy Castellane", "far_realm_manifestation", "The fruit has Luc's face.", 7),
        Beat("snap_response", "Envoy Castellane", {"response": "blame"}),
        Beat("blame", "Envoy Castellane", {"bond": "Luc"}, [1]),
        _threat("Dr Imani Roe", "senseless_killing", "The guide walks into the branches.", 9),
        Beat("wait", inputs={"minutes": 11 * HOUR}),
        Beat("long_term", "Envoy Castellane", {"issues": ["absence"]}),
        Beat(
            "end_session", inputs={"title": "First harvest", "recap": "Nobody eats. Nobody sleeps."}
        ),
        _threat("Dr Imani Roe", "psi_talent", "You wake knowing what the roots are thinking."),
    ),
)
