"""The people in every test, who act through the real write path."""

from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Character, Invitation, User
from campaign.play import actions, campaigns, people, words
from campaign.store.loading import load
from campaign.visible.viewer import viewer_of
from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.dice import TypedDice
from mechanics.formats.readings import readings
from mechanics.state import Audience
from mechanics.view import View

PASSWORD = "a long enough password"


class Browserless(Client):
    """A client that, like a browser, has to send its CSRF token."""

    def __init__(self, user=None):
        super().__init__(enforce_csrf_checks=True)
        self.cookies["csrftoken"] = self.defaults["HTTP_X_CSRFTOKEN"] = "t" * 32
        if user:
            self.force_login(user, "django.contrib.auth.backends.ModelBackend")


def the_users():
    return [
        User.objects.filter(username=name).first()
        or User.objects.create_user(name, password=PASSWORD)
        for name in ("Gwen", "Ann", "Bob", "Otto")
    ]


@dataclass
class Cast:
    gm: User
    ann: User
    bob: User
    outsider: User
    campaign_id: object
    akra: Character = None
    """Ann's character, who has a bond with Mara. That gives Mara a page."""
    bram: Character = None
    """Bob's character."""

    @classmethod
    def assemble(cls, ruleset="bright-future", options=None, sheet=None):
        users = the_users()
        campaign = campaigns.begin(users[0], "The Test", ruleset, options).campaign
        cast = cls(*users, campaign.id)
        Invitation.objects.create(campaign=campaign)
        for player in (cast.ann, cast.bob):
            people.add_member(player, campaign)
        akra = Newcomer(name="Akra", sheet=sheet or {}, bonds=bonds_from({"Mara": 4}))
        cast.akra = cast.add(akra, cast.ann)
        cast.bram = cast.add(Newcomer(name="Bram"), cast.bob)
        return cast

    @property
    def campaign(self):
        return Campaign.objects.get(id=self.campaign_id)

    @property
    def state(self):
        return load(self.campaign).state

    def viewer(self, user=None):
        return viewer_of(user or self.gm, self.campaign_id)

    def add(self, newcomer, player=None):
        [event] = actions.create_characters(self.viewer(), [newcomer], player=player)
        return Character.objects.get(id=event.character_id)

    def do(self, action, who=None, dice=(), *, by=None, ask=False, audience="everyone", **inputs):
        """Gives the new events. `who` is a character, or several; `dice=None` has the site roll."""
        targets = [each and str(each.id) for each in (who if isinstance(who, list) else [who])]
        commands = [
            Command(action, id, inputs, ask=ask, audience=Audience(audience)) for id in targets
        ]
        return actions.perform(
            self.viewer(by), commands, dice=None if dice is None else TypedDice(dice)
        )

    def readings(self, character=None):
        return readings(View(self.state, str((character or self.akra).id)))

    def url(self, name, *args):
        return reverse(name, args=[self.campaign_id, *(getattr(arg, "id", arg) for arg in args)])


def narrate(cast, words_, **more):
    return words.write(cast.viewer(), words.Writing(words_, **more))[0]


@contextmanager
def rolled_back():
    """The users outlast it, since PostgreSQL would number them anew and pages have their ids."""
    the_users()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
