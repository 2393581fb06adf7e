"""The pages of a campaign's world. Like journals, they are outside the rules and outside undo."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Campaign
from campaign.models.characters import Character
from campaign.models.history import Event
from campaign.models.pictures import Picture
from campaign.models.users import User

PAGE_NAME_LIMIT = 200
OTHER_NAMES_LIMIT = 2_000
PAGE_TEXT_LIMIT = 100_000


class PageWords(RandomId):
    name = models.CharField(max_length=PAGE_NAME_LIMIT)
    other_names = models.TextField(max_length=OTHER_NAMES_LIMIT, blank=True)
    """One to a line."""
    text = models.TextField(max_length=PAGE_TEXT_LIMIT, blank=True)
    gm_text = models.TextField("GM's part", max_length=PAGE_TEXT_LIMIT, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Page(PageWords):
    class Kind(models.TextChoices):
        PERSON = "person"
        PLACE = "place"
        GROUP = "group"
        THING = "thing"
        HANDOUT = "handout"

    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Everyone"
        CHOSEN = "chosen", "Chosen players"
        GM = "gm", "The GM alone"

    class Style(models.TextChoices):
        PLAIN = "", "Plain"
        LETTER = "letter", "A letter"
        CUTTING = "cutting", "A newspaper cutting"
        REPORT = "report", "A typed report"

    class Fate(models.TextChoices):
        DEAD = "dead"
        LOST = "lost"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    kind = models.CharField(max_length=16, choices=Kind)
    style = models.CharField(max_length=16, choices=Style, blank=True)
    """Only a handout is drawn in it."""
    audience = models.CharField(max_length=16, choices=Audience)
    readers = models.ManyToManyField(User, related_name="+")
    """The chosen players. Under any other audience there are none."""
    readers_before_a_scene = models.JSONField(null=True)
    """The ids of its chosen players, while it is open to everyone only as a scene's handout."""
    keeper = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    """The player who made it, and who can read and change it whatever its audience."""
    keeper_character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, null=True, related_name="+")
    reader_characters = models.ManyToManyField(Character, related_name="+")
    """In an imported copy, the characters whose players become the `keeper` and the chosen."""
    other_writers = models.JSONField(default=list)
    """The ids of players whose words came with a merged page, in no version of their own."""
    picture = models.OneToOneField(Picture, WITH_THE_CAMPAIGN, null=True, related_name="+")
    """Its face: the first of its `pictures` that is not in the GM's part."""
    deleted = models.BooleanField(default=False)
    fate = models.CharField(max_length=8, choices=Fate, blank=True)
    fate_session = models.IntegerField(default=0)
    """The game session in which they were marked dead or lost."""
    pinned = models.BooleanField(default=False)
    """The page is pinned to the GM screen."""
    imported_from = models.TextField(blank=True)
    """The note's path in its vault, by which another import finds this page."""
    reviewed = models.BooleanField(default=False)
    """Since its note was last imported, the GM has checked what players would read of it."""

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.id])


class PageVersion(PageWords):
    """A page's words as one save left them."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.TextField(blank=True)
    by_gm = models.BooleanField()
    saved_at = models.DateTimeField(default=timezone.now)
    size = models.IntegerField()
    """Its size by `world.limits`, so that the limit is checked without reading any words."""


class PageName(models.Model):
    """A page's name or one of its other names, as links and suggestions compare it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, WITH_THE_CAMPAIGN, related_name="names")
    key = models.CharField(max_length=PAGE_NAME_LIMIT)
    is_main = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.key


class PageSearchText(models.Model):
    """A page's words, folded: those for its readers, and its GM's part."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="search")
    text = models.TextField()
    gm_text = models.TextField()

    def __str__(self) -> str:
        return self.text


class Link(models.Model):
    """A `[[name]]` in a text, and one page or character that it may mean.

    A name has a row for each that has borne it since the link was written, within `link_index`'s
    bounds, and a reader is led to the first that they may see. So a hidden page takes no link from
    a later one of the same name. While nothing has borne the name, its one row points nowhere.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    source = models.UUIDField(db_index=True)
    """The id of the event, page, character or campaign whose text it is in."""
    in_event = models.ForeignKey(Event, WITH_THE_CAMPAIGN, null=True, related_name="+")
    in_gm_part = models.BooleanField(default=False)
    key = models.CharField(max_length=PAGE_NAME_LIMIT)
    page = models.ForeignKey(Page, WITH_THE_CAMPAIGN, null=True, related_name="+")
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.key
