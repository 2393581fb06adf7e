"""What the GM has prepared, which no player can see: adventures, their scenes and their clues."""

from django.db import models
from django.urls import reverse

from campaign.models.base import RandomId
from campaign.models.campaigns import Campaign
from mechanics.actions import Command
from mechanics.engine.availability import why_not
from mechanics.engine.performing import refusal_of
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.state import GM, Audience, State
from mechanics.view import View

SCENE_TEXT_LIMIT = 5_000
NOTES_LIMIT = 20_000
CLUE_LIMIT = 500
FIRST_ADVENTURE = "First adventure"
"""The name of the one that is made for scenes which are given none."""


class Adventure(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    order = models.IntegerField()
    """The first is the one on the GM screen."""
    title = models.CharField(max_length=NAME_LIMIT)
    notes = models.TextField(max_length=NOTES_LIMIT, blank=True)

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.id])


class Clue(RandomId):
    """Something to be learnt, in any number of scenes. The events that tell it say who knows it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clues")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="clues")
    order = models.IntegerField()
    text = models.TextField(max_length=CLUE_LIMIT)

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return self.text


class PlannedScene(RandomId):
    """Words, an action or both, which the GM has prepared and no player can see."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="planned_scenes")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="scenes")
    order = models.IntegerField()
    title = models.CharField(max_length=NAME_LIMIT)
    text = models.TextField(max_length=SCENE_TEXT_LIMIT, blank=True)
    """The text to read aloud."""
    public_title = models.CharField(max_length=NAME_LIMIT, blank=True)
    """The title for the timeline and the book, since its own `title` can give things away."""
    notes = models.TextField(max_length=NOTES_LIMIT, blank=True)
    handout = models.ForeignKey("Page", models.SET_NULL, null=True, related_name="+")
    clues = models.ManyToManyField(Clue, related_name="scenes")
    action = models.CharField(max_length=40, blank=True)
    targets = models.JSONField(default=list)
    """A list of {"character": id, "inputs": {...}}."""
    audience = models.CharField(max_length=16)
    later = models.BooleanField(default=False)
    """It is left for a later game session."""
    fired = models.BooleanField(default=False)
    """It has been played, and that has not been undone. It can still be played again."""
    playing_in = models.IntegerField(null=True)
    """The game session in which it was played. Only the scene played last has one."""

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return self.title

    def commands(self, state: State) -> list[Command]:
        """A command for those of its characters who are still at the table, and can take part."""
        if self.action not in state.ruleset.actions:
            return []
        action, present = state.ruleset.actions[self.action], self._at_the_table(state)
        return [each for each in present if not why_not(action, View(state, each.character))]

    def refusal(self, state: State) -> Refused | None:
        """The first reason why the rules would refuse one of its commands."""
        return next(filter(None, (refusal_of(state, GM, e) for e in self.commands(state))), None)

    def barred(self, state: State) -> dict[str | None, str]:
        """Why each character who is at the table but cannot take part is left out."""
        action = state.ruleset.actions[self.action]
        return {
            each.character: reason
            for each in self._at_the_table(state)
            if (reason := why_not(action, View(state, each.character)))
        }

    def why_nobody(self, state: State) -> str:
        if self.action not in state.ruleset.actions:
            return "Its action is no longer in the rules."
        return " ".join(self.barred(state).values()) or "Nobody in this scene is at the table."

    def _at_the_table(self, state: State) -> list[Command]:
        audience = Audience(self.audience)
        return [
            Command(self.action, character.id, target["inputs"], audience=audience)
            for target in self.targets
            if (character := state.characters.get(target["character"]))
            and not (character.left or character.away)
        ]
