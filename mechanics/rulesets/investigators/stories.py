from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR
from mechanics.rulesets.investigators import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Exchange, Story, Writing

PARTY = EDITH, QUILL, SUNIL, JO = ("Edith Marlowe", "Father Quill", "Dr Sunil Rao", "Jo Tarrant")


def _shock(who: str | tuple[str, ...], loss: str, description: str, *dice: int) -> Beat:
    return Beat("sanity", who, {"loss": loss, "description": description}, dice, ask=not dice)


def _drowned(who: str | tuple[str, ...], description: str, *dice: int) -> Beat:
    inputs = {"loss": "1/1d8", "creature": "The drowned", "mythos": True}
    return Beat("sanity", who, {**inputs, "description": description}, dice)


def _end(title: str, recap: str, **conditions: object) -> Beat:
    return Beat("end_session", inputs={"title": title, "recap": recap, **conditions})


TIDE_TABLES = Story(
    "The Bell at Low Water",
    "Norfolk, 1926. A church that the sea took three centuries ago has begun to post its banns.",
    pages=story_pages.TIDE_TABLES,
    cast=(
        Newcomer(
            name=EDITH,
            pronouns="she/her",
            skills={"History": 60, "Library Use": 75, "Occult": 40, "Spot Hidden": 50},
            counters={"HP": (10, 10), "MP": (13, 13), "Luck": (55, 99)},
            sheet={"pow": 65, "int": 80},
            bonds=({"name": "Aunt Philippa", "note": "Her key connection."},),
            biography="An archivist who can date any hand to the decade, and wishes that she "
            "could not date this one.",
        ),
        Newcomer(
            name=QUILL,
            pronouns="he/him",
            skills={"Listen": 55, "Navigate": 60, "Persuade": 45, "Swim": 50},
            counters={"HP": (10, 10), "MP": (14, 14), "Luck": (40, 99)},
            sheet={"pow": 70, "int": 60},
            bonds=({"name": "Canon Ferris", "note": "They were ordained together."},),
            biography="An army chaplain until 1919. The bishop sends him the letters that nobody "
            "else will answer.",
        ),
        Newcomer(
            name=SUNIL,
            pronouns="he/him",
            skills={"First Aid": 60, "Medicine": 55, "Psychology": 45},
            counters={"HP": (10, 10), "MP": (9, 9), "Luck": (65, 99)},
            sheet={"pow": 45, "int": 75},
            bonds=({"name": "The surgery in Cromer"},),
            biography="A police surgeon, who has never yet written “cause unknown”.",
        ),
        Newcomer(
            name=JO,
            pronouns="they/them",
            skills={"Fast Talk": 55, "Locksmith": 35, "Spot Hidden": 60, "Stealth": 45},
            counters={"HP": (10, 10), "MP": (11, 11), "Luck": (70, 99)},
            sheet={"pow": 55, "int": 55},
            bonds=({"name": "Aunt Philippa", "note": "Their landlady, and first reader."},),
            biography="A press photographer, with one good lens and a borrowed motorcycle.",
        ),
    ),
    beats=(
        Writing("", "The road to [[Saltby]] ends at a cliff. The milestones carry on below."),
        _shock(
            PARTY,
            "0/1d3",
            "The banns on the church door are wet, and in a hand of about 1600. The bride was "
            "buried on Tuesday.",
            *(31, 82, 2, 67, 3, 12),
        ),
        Beat("wait", inputs={"minutes": 9 * HOUR}),
        _drowned(
            PARTY,
            "At low water the congregation walks up the beach in pairs, dressed for a wedding.",
            *(88, 6, 40, 71, 4, 90, 5),
        ),
        Beat("realise", JO, dice=[74]),
        Beat("realise", EDITH, dice=[22, 7]),
        Beat("bout", EDITH, dice=[9, 4]),
        Beat("name_subject", EDITH, {"subject": "bells"}),
        Beat("calm", EDITH),
        _shock(SUNIL, "1/1d4", "The bride has a pulse. It keeps time with the waves.", 58, 3),
        Beat("bout", SUNIL, {"summary": True}, [8, 5]),
        Writing("", "Edith's name is next in the register.", Audience.GM),
        Beat("wait", inputs={"minutes": 6 * HOUR}),
        Beat("rest", PARTY),
        _end(
            "The banns",
            "Dr Rao burns his notes. Edith asks the landlord to stop the clock from striking.",
            typed_dice=True,
            place="private",
            key_connection=True,
        ),
        Beat("care", SUNIL, dice=[48, 2, 30]),
        Beat("self_help", EDITH, {"bond": "Aunt Philippa"}, [74, 2, 4]),
        Beat("psychotherapy", JO, dice=[63]),
        Writing(
            EDITH,
            "[[Aunt Philippa]] has taken the bell off the shop door, and has not asked me why.",
        ),
        Beat("wait", inputs={"minutes": 30 * DAY}),
        Beat("start_session"),
        _drowned(
            (EDITH, QUILL),
            "The sea goes out, and keeps going. The old church stands open, and a pew is saved.",
            *(79, 7, 93, 8),
        ),
        Beat("realise", QUILL, dice=[35, 9]),
        Beat("bout", QUILL, dice=[4, 6]),
        Beat("calm", QUILL),
        _shock(QUILL, "1/1d6", "The priest at the altar has [[Canon Ferris]]'s voice.", 77, 5),
        Beat("bout", QUILL, dice=[10, 3]),
        _end("Any just cause", "Father Quill objects to the marriage. The sea comes back early."),
        _shock(JO, "0/1d4", "The plates are developed. You are in the wedding party."),
    ),
    filler=tuple(
        beat
        for name in PARTY
        for beat in (
            _shock(name, "0/1", "Wet footprints on the landing.", 90),
            Beat("reward", name, {"amount": "1"}),
            Beat("rest", name),
        )
    ),
    exchanges=(
        Exchange(
            EDITH,
            "I look for my own name in the county's registers.",
            {"": "You find it in 1604, in your own handwriting."},
        ),
        Exchange("", "What did you bring back from the church?", {SUNIL: "A hymn book. It drips."}),
    ),
)
