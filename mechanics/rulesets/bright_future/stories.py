from mechanics.calendars.starters import THIRTEEN_MOONS
from mechanics.creation import Newcomer, bonds_from
from mechanics.gametime import DAY, HOUR
from mechanics.rulesets.bright_future import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Exchange, Story, Writing

CREW = ("Akra", "Bram Okonkwo", "Sister Ilse", "Tamsin")


def _threat(who: str | tuple[str, ...], entry: str, description: str, *dice: int) -> Beat:
    inputs = {"entry": entry, "description": description}
    return Beat("threat", who, inputs, dice, ask=not dice)


LANTERN = Story(
    "The Long Dark of the Lantern",
    "A salvage crew follows a dead colony ship past the edge of the charts.",
    pages=story_pages.LANTERN,
    cast=(
        Newcomer(
            name="Akra",
            pronouns="she/her",
            skills={"Athletics": 5, "Intimidation": 4},
            counters={"HP": (36, 36)},
            sheet={"level": 4, "max_hp": 36, "str": 16, "con": 14, "wis": 10, "cha": 14},
            bonds=bonds_from({"Mara, her sister": 5, "Captain Rusk": 3}),
            biography="A hull-cutter from the yards at Ceres. Sends her pay home, never visits. "
            "It was her sister Mara who found her this berth, and said that it would be "
            "quiet work.",
        ),
        Newcomer(
            name="Bram Okonkwo",
            pronouns="he/him",
            skills={"Arcana": 6, "Investigation": 6},
            counters={"HP": (22, 22)},
            sheet={"level": 4, "max_hp": 22, "int": 18, "wis": 12, "cha": 10},
            bonds=bonds_from({"Professor Adeyemi": 4, "Old Joss": 2}),
            biography="A navigator who would rather be right than safe. He left the university "
            "one chapter short of a doctorate, and still writes to his supervisor every "
            "week.",
        ),
        Newcomer(
            name="Sister Ilse",
            pronouns="she/her",
            skills={"Insight": 5, "Medicine": 5},
            counters={"HP": (27, 27)},
            sheet={"level": 4, "max_hp": 27, "wis": 17, "cha": 15, "cha_save_proficient": True},
            bonds=bonds_from({"Mother Benedikta": 6, "Akra": 2}),
            biography="The ship's medic and, when asked, its confessor. Her order keeps an hour "
            "of silence each day. Lately she has needed two.",
        ),
        Newcomer(
            name="Tamsin",
            pronouns="they/them",
            skills={"Sleight of Hand": 5, "Stealth": 7},
            counters={"HP": (25, 25)},
            sheet={"level": 4, "max_hp": 25, "dex": 17, "int": 12, "wis": 8, "cha": 13},
            bonds=bonds_from({"Old Joss": 3, "Captain Rusk": 2}),
            biography="A pilot with three names on three licences. Tamsin owes money under all of "
            "them, and has never left a passenger behind.",
        ),
        Newcomer(
            name="The Passenger", pronouns="it/its", sheet={"level": 9, "int": 20}, hidden=True
        ),
    ),
    beats=(
        Writing(
            "",
            "The *[[Perpetua]]* hangs dark against the nebula, ninety years overdue. Nobody "
            "answers the hail. Then, as the *Lantern* comes alongside, her airlock "
            "opens unasked.",
        ),
        _threat(
            CREW,
            "corpse",
            "The captain is still strapped to her chair. She has been dead for decades, "
            "and her hand is holding down the switch that locks the sleepers' deck.",
            6,
            15,
            11,
            13,
        ),
        Beat("wait", inputs={"minutes": 2 * HOUR}),
        _threat(
            CREW,
            "non_euclidean",
            "Deck nine is longer than the ship. You walk for an hour, and the far door "
            "gets no nearer. When you turn round, the way back is four steps.",
            14,
            4,
            9,
            7,
        ),
        Writing("", "Something came back aboard in Tamsin's suit.", Audience.GM),
        Beat(
            "end_session",
            inputs={
                "title": "The open airlock",
                "recap": "The crew boards the *[[Perpetua]]*, finds her "
                "captain, and loses an hour on a "
                "deck that should not fit. They vote three to one to come back with better "
                "lamps. The one is Akra.",
            },
        ),
        Beat("recuperate", "Bram Okonkwo", {"unnatural": 2}),
        Beat("tend_bond", "Sister Ilse", {"bond": "Akra"}),
        Beat("recuperate", "Tamsin", {"unnatural": 1}),
        Writing(
            "Akra",
            "I started a letter to [[Mara]]. Got as far as *we found the captain*. She will "
            "want to know whether I am eating. I can answer that part.",
        ),
        Writing(
            "Bram Okonkwo",
            "Dear Professor, I have measured deck nine three times and have three "
            "answers. Please tell me which mistake I am making. I would very much like "
            "it to be a mistake.",
        ),
        Beat("wait", inputs={"minutes": 5 * DAY}),
        Beat("start_session"),
        _threat(
            CREW,
            "mutilated_corpse",
            "The sleepers' pods were opened from within. One sleeper did not get all "
            "the way out. Akra's lamp finds her first: about Mara's age, with Mara's "
            "way of plaiting her hair.",
            5,
            17,
            14,
            8,
        ),
        Beat("snap_response", "Akra", {"response": "blame"}),
        Beat("blame", "Akra", {"bond": "Mara, her sister"}, [2]),
        Writing(
            "Akra",
            "I called her from inside the suit. I said *you put me on this ship*. It "
            "takes six hours to reach Ceres, so I had six hours in which she did not "
            "know yet.",
        ),
        Beat("wait", inputs={"minutes": 40}),
        _threat(
            "Tamsin",
            "imminent_death",
            "The bulkhead shuts, and the air goes. Through the port, Tamsin can see the "
            "others walking on. None of them has noticed yet.",
            3,
        ),
        Beat("snap_response", "Tamsin", {"response": "flight"}, [3]),
        Beat("wait", inputs={"minutes": HOUR}),
        Beat("rest", CREW),
        Beat("long_term", "Akra", {"issues": ["addiction"], "habit": "Combat stimulants"}),
        Beat("long_term", "Tamsin", {"issues": ["dysmorphia"], "body": "One that needs no air"}),
        Beat(
            "end_session",
            inputs={
                "title": "The sleepers",
                "recap": "Four thousand pods, and all but one of them "
                "empty. Akra says things to her "
                "sister that she cannot take back. Tamsin gets the bulkhead open with "
                "eleven seconds of air left, and runs.",
            },
        ),
        Beat("recuperate", "Akra", {"trauma": 3}),
        Beat("recuperate", "Tamsin", {"trauma": 3}),
        Beat("tend_bond", "Bram Okonkwo", {"bond": "Professor Adeyemi"}),
        Writing(
            "Sister Ilse",
            "The stimulant locker is two ampoules short. I have said nothing. I moved "
            "my chair to where Akra eats, and I will keep it there.",
        ),
        Writing(
            "Tamsin",
            "Breathing is such a stupid way to run a body. In, out, all night, and any "
            "door can stop it. I sleep in the suit now. Ilse knocks on the visor to say "
            "good night.",
        ),
        Beat("wait", inputs={"minutes": 9 * DAY}),
        Beat("start_session"),
        _threat(
            CREW,
            "far_realm_creature",
            "It unfolds from the reactor housing. It goes on unfolding for some time. "
            "When it has finished, it wishes you good morning in the captain's voice.",
            16,
            2,
            13,
            18,
        ),
        _threat(
            "Bram Okonkwo",
            "far_realm_study",
            "Bram takes notes. He cannot stop. By the ninth page the creature has "
            "begun, politely, to correct them.",
            11,
        ),
        Beat("snap_response", "Bram Okonkwo", {"response": "bury"}),
        _threat(
            ("Akra", "Sister Ilse"),
            "friend_betrayal",
            "Tamsin has sold the coordinates. The receipt is in the galley printer, "
            "dated the day before you sailed.",
        ),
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
    calendar=THIRTEEN_MOONS,
    options={"hidden": True, "feeling": True},
    pages=story_pages.ORCHARD,
    cast=(
        Newcomer(
            name="Envoy Castellane",
            pronouns="he/him",
            skills={"Persuasion": 5},
            counters={"HP": (10, 10)},
            sheet={"level": 2, "cha": 16},
            bonds=bonds_from({"Luc": 4}),
            biography="Has ended two wars over dinner, and missed a great many dinners at home.",
        ),
        Newcomer(
            name="Dr Imani Roe",
            pronouns="she/her",
            skills={"Nature": 4},
            counters={"HP": (10, 10)},
            sheet={"level": 2, "int": 15},
            bonds=bonds_from({"Samuel, her father": 3}),
            biography="A botanist, attached to the embassy to say whether the fruit is safe.",
        ),
    ),
    beats=(
        _threat(
            ("Envoy Castellane", "Dr Imani Roe"),
            "unnatural_psionics",
            "A tree says your name. It uses the one that only your mother used, and it "
            "has her cough.",
            3,
            12,
        ),
        Beat(
            "end_session",
            inputs={
                "title": "Landfall",
                "recap": "[[The orchard]] expected them. Two chairs had been "
                "grown for the envoys, each "
                "to the right height, and that takes eleven years.",
            },
        ),
        Beat("tend_bond", "Dr Imani Roe", {"bond": "Samuel, her father"}),
        Writing(
            "Dr Imani Roe",
            "Field notes, day three. Sap clear, bark warm. Specimen six hums the tune "
            "that my father shaves to. I have written home to ask whether he is well.",
        ),
        Beat("wait", inputs={"minutes": 12 * DAY}),
        Beat("start_session"),
        _threat(
            "Envoy Castellane",
            "far_realm_manifestation",
            "The fruit has Luc's face. It is the face he had at twenty, on the morning "
            "that he asked you not to take the posting.",
            7,
        ),
        Beat("snap_response", "Envoy Castellane", {"response": "blame"}),
        Beat("blame", "Envoy Castellane", {"bond": "Luc"}, [1]),
        _threat(
            "Dr Imani Roe",
            "senseless_killing",
            "The guide walks into the branches. She folds her coat first, and asks you "
            "to see that her brother gets it.",
            9,
        ),
        Beat("wait", inputs={"minutes": 11 * HOUR}),
        Beat("long_term", "Envoy Castellane", {"issues": ["absence"]}),
        Beat(
            "end_session",
            inputs={
                "title": "First harvest",
                "recap": "Nobody eats. Nobody sleeps. Castellane sends [[Luc]] "
                "four pages, none of them "
                "fair. Dr Roe carries a coat across the valley.",
            },
        ),
        _threat("Dr Imani Roe", "psi_talent", "You wake knowing what the roots are thinking."),
    ),
    exchanges=(
        Exchange(
            "Dr Imani Roe",
            "I find the guide's brother, and give him the coat.",
            {"": "He goes through the pockets. In one is a warm seed, which he hands back."},
        ),
        Exchange(
            "",
            "Who did you call that night?",
            {"Dr Imani Roe": "My father. He was humming. I have not told @Envoy Castellane."},
        ),
        Exchange("Envoy Castellane", "I go back alone, after dark, and sit in my chair."),
    ),
)
