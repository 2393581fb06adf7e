"""Rows that hold `mechanics.state`, field for field. Only `campaign.play` writes that part."""

from django.db import models
from django.urls import reverse

from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Campaign
from campaign.models.pictures import Picture
from campaign.models.users import User
from mechanics.fields import NAME_LIMIT
from mechanics.prose import PRONOUNS_LIMIT

WRITING_LIMIT = 10_000
TRIGGER_LIMIT = 300


class StateRow(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    undone = models.BooleanField(default=False)
    """The event that made it was undone. The row stays, since the history points to it."""

    class Meta:
        abstract = True


class Character(StateRow):
    name = models.CharField(max_length=NAME_LIMIT)
    sheet = models.JSONField()
    state = models.CharField(max_length=40, null=True)  # noqa: DJ001 - None in the rules too
    activities = models.IntegerField(default=0)
    activities_spent = models.IntegerField(default=0)
    npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    left = models.CharField(max_length=16, null=True)  # noqa: DJ001
    epitaph = models.TextField(blank=True)
    away_since = models.IntegerField(null=True)
    keeps_activities = models.BooleanField(default=False)
    missed = models.JSONField(default=list)
    skills = models.JSONField(default=dict)
    marked = models.JSONField(default=list)
    counters = models.JSONField(default=dict)

    order = models.BigIntegerField(default=0)
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    claimable = models.BooleanField(default=False)
    identified = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    """In an imported copy, the last player of whom the GM said whether they are the earlier one."""
    other_writers = models.JSONField(default=list)
    """The ids of users, besides its player, whose words may be on its sheet."""
    pronouns = models.CharField(max_length=PRONOUNS_LIMIT, blank=True)
    picture = models.OneToOneField(Picture, WITH_THE_CAMPAIGN, null=True, related_name="+")
    biography = models.TextField(max_length=WRITING_LIMIT, blank=True)
    gm_notes = models.TextField("GM's notes", max_length=WRITING_LIMIT, blank=True)
    gear = models.TextField("gear and notes", max_length=WRITING_LIMIT, blank=True)
    """Plain text for whoever plays the character, and the GM. No book prints it."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.id])


class Bond(StateRow):
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, related_name="bonds")
    caused_by = models.ForeignKey("Event", WITH_THE_CAMPAIGN, related_name="+")
    order = models.IntegerField()
    name = models.TextField()
    note = models.TextField(blank=True)
    strength = models.IntegerField(null=True)
    role = models.CharField(max_length=40, blank=True)
    active = models.BooleanField(default=True)

    # Whom it is with: a page, a character or neither. The rules and undo know nothing of this.
    to_page = models.ForeignKey("Page", models.SET_NULL, null=True, related_name="bonds")
    to_character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, null=True, related_name="+")
    made_page = models.BooleanField(default=False)
    """The page was made for this bond, so whoever plays its character keeps it."""

    def __str__(self) -> str:
        return self.name


class Disorder(StateRow):
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, related_name="disorders")
    caused_by = models.ForeignKey("Event", WITH_THE_CAMPAIGN, related_name="+")
    order = models.IntegerField()
    key = models.TextField()
    name = models.TextField()
    note = models.TextField(blank=True)
    gained_at = models.BigIntegerField()
    details = models.JSONField(default=dict)
    active = models.BooleanField(default=True)

    # For the GM alone. The rules and undo know nothing of these.
    trigger = models.TextField(max_length=TRIGGER_LIMIT, blank=True)
    """Words and links, separated by commas."""
    came_up_in = models.IntegerField(default=0)
    """The last game session in which the GM said that it came up. The history may show a later."""

    def __str__(self) -> str:
        return self.name


class Prompt(RandomId):
    """Deleted once answered. The event that answered it keeps its values, for undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts")
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, related_name="prompts")
    order = models.IntegerField()
    action = models.CharField(max_length=40)
    due = models.BigIntegerField()
    fixed = models.JSONField(default=dict)
    note = models.TextField(blank=True)
    audience = models.CharField(max_length=16)
    requested = models.BooleanField(default=False)
    optional = models.BooleanField(default=False)
    count = models.IntegerField(default=1)
    every = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.action
