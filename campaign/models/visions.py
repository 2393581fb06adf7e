from typing import cast
from uuid import UUID

from django.db import models

from campaign.models.adventures import PlannedScene
from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Campaign
from campaign.models.characters import WRITING_LIMIT, Character
from campaign.models.history import Event
from campaign.models.pages import Page
from campaign.models.users import User

MOST_VISIONS = 500

Subject = Event | Page | PlannedScene


class VisionQuerySet(models.QuerySet["Vision"]):
    def standing(self) -> "VisionQuerySet":
        """Those that someone takes for the truth."""
        return self.filter(in_force=True, revealed=False)


class Vision(RandomId):
    """Words that one character's player reads in place of an event's or a handout's text.

    Those of a planned scene are drafts, which are copied to its event when it is played.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="visions")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="visions")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="visions")
    scene = models.ForeignKey(PlannedScene, models.CASCADE, null=True, related_name="visions")
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, related_name="+")
    reader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    """They keep it if the character changes hands. With none, it is the character's player's."""
    order = models.IntegerField()
    text = models.TextField(max_length=WRITING_LIMIT)
    in_force = models.BooleanField(default=True)
    """False for a draft, and for one that was declined or switched off before it could be read."""
    edited = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)

    objects = VisionQuerySet.as_manager()

    class Meta:
        ordering = ["order"]
        constraints = [
            models.UniqueConstraint(fields=[subject, "character"], name=f"one_vision_of_{subject}")
            for subject in ("event", "page", "scene")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def subject(self) -> Subject:
        return cast(Subject, self.event or self.page or self.scene)

    @property
    def subject_id(self) -> UUID:
        return next(filter(None, (self.event_id, self.page_id, self.scene_id)))
