"""A campaign of a given size that uses every feature, played through the real write path."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple
from uuid import uuid4

from campaign.models import Event, Membership, User
from campaign.play import actions, adventures, campaigns, clues, letters, pages, planning, words
from campaign.play.ledger import Ledger, writing
from campaign.visible.viewer import Viewer
from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.dice import TypedDice

PARAGRAPH = "The lamps of [[Place 0]] go out, and *something* in the hold starts to count. " * 3
SIGHT = {"entry": "corpse", "modifier": 20}
SCENES_IN_A_SESSION = 4


class Size(NamedTuple):
    characters: int = 6
    """Each has a player."""
    bonds: int = 3
    """Of each character."""
    skills: int = 20
    """Of each character."""
    sessions: int = 10
    comments: int = 20
    """On one event."""
    requests: int = 3
    """That one character has yet to roll."""
    pages: int = 100
    scenes: int = 20
    """In the plan. Each has a clue, and every second clue has been handed out."""
    letters: int = 10
    campaigns: int = 3
    """That the same people are in."""


class Grown:
    def __init__(self, size: Size) -> None:
        names = (uuid4().hex[:12] for _ in range(size.characters + 1))
        self.users = [User.objects.create_user(name) for name in names]
        for _ in range(size.campaigns - 1):
            self._begin(Size(pages=0), self.users[:7])
        self._begin(size, self.users)
        with writing(self.gm) as ledger:
            for number in range(size.sessions):
                self._game_session(ledger, number)
        self._plan(size)
        self._talk(size)

    def _begin(self, size: Size, users: Sequence[User]) -> None:
        self.gm = campaigns.begin(users[0], f"Voyage {uuid4().hex[:4]}", "bright-future", None)
        self.players = [
            Viewer(Membership.objects.create(campaign=self.gm.campaign, user=user))
            for user in users[1:]
        ]
        with writing(self.gm) as ledger:
            for number in range(size.pages):
                place = pages.NewPage(f"Place {number}", text=PARAGRAPH)
                pages.add(ledger.campaign, self.gm, place)
            for number, user in enumerate(users[1:]):
                ledger.sign(self.gm)
                actions.admit(ledger, _hero(number, size), user)
            self.party = list(ledger.state.characters)

    def _game_session(self, ledger: Ledger, number: int) -> None:
        hurt = {"entry": "seen_attack", "description": PARAGRAPH}
        self._do(ledger, [Command("threat", id, hurt) for id in self.party], [2] * len(self.party))
        for _ in range(SCENES_IN_A_SESSION - 1):
            scene = [Command("threat", id, SIGHT, text=PARAGRAPH) for id in self.party]
            self._do(ledger, scene, [20] * len(scene))
        rest = {"aspect": "trauma", "points": 2}
        if number % 2:
            self._do(ledger, [Command("recover", id, rest) for id in self.party])
        ending = {"title": f"Night {number}", "recap": PARAGRAPH}
        self._do(ledger, [Command("end_session", inputs=ending), Command("start_session")])

    def _plan(self, size: Size) -> None:
        self.adventure = adventures.create(self.gm, "The hold")
        ordeal = [Command("threat", id, {"entry": "corpse"}) for id in self.party]
        for number in range(size.scenes):
            planning.add(self.gm, f"Scene {number}", ordeal, planning.Words(PARAGRAPH, PARAGRAPH))
        for number, scene in enumerate(self.adventure.scenes.all()):
            clue = clues.write(self.gm, self.adventure, f"Clue {number}: [[Place 0]].", [scene.id])
            if number % 2:
                clues.hand_out(self.gm, clue)

    def _talk(self, size: Size) -> None:
        with writing(self.gm) as ledger:
            for _ in range(size.requests):
                self._do(ledger, [Command("threat", self.party[0], SIGHT, ask=True)])
            for bond in islice(cycle(self.gm.campaign.bonds.order_by("order")), size.letters):
                ledger.sign(self.gm)
                letters.add_letter(ledger, letters.Letter(bond, "News from home", PARAGRAPH))
            ledger.sign(self.gm)
            words.add_writing(ledger, words.Writing(PARAGRAPH))
        self.discussed = ledger.events[-1]
        with writing(self.gm) as ledger:
            for player in islice(cycle(self.players), size.comments):
                ledger.sign(player)
                ledger.add(
                    kind=Event.Kind.COMMENT, action="comment", about=self.discussed, text=PARAGRAPH
                )

    def _do(self, ledger: Ledger, commands: Sequence[Command], dice: Sequence[int] = ()) -> None:
        ledger.sign(self.gm)
        actions.run(ledger, commands, TypedDice(dice))


def _hero(number: int, size: Size) -> Newcomer:
    return Newcomer(
        name=f"Hero {number}",
        bonds=bonds_from({f"Friend {number}.{each}": 3 for each in range(size.bonds)}),
        skills={"Perception": 3} | {f"Lore {each}": each % 7 for each in range(size.skills - 1)},
    )
