import secrets
from uuid import uuid4

from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.calendar_field import CalendarField
from campaign.models.pictures import Picture
from campaign.models.users import User
from mechanics import gametime
from mechanics.fields import LINE_LIMIT, NAME_LIMIT, PROSE_LIMIT

SCRATCH_PAD_LIMIT = 10_000


class Campaign(RandomId):
    class Visions(models.TextChoices):
        UNUSED = ""
        IN_USE = "in_use"
        STOPPED = "stopped"

    name = models.CharField(max_length=NAME_LIMIT)
    pitch = models.TextField(max_length=PROSE_LIMIT, blank=True)
    creator = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    """It has no members any more, and `store.erasing` is removing its rows."""
    start_date = models.DateField(null=True, blank=True)
    calendar = CalendarField(null=True, blank=True)
    next_session_at = models.DateTimeField(null=True, blank=True)
    """The date that the GM last set. If it repeats, only `schedule.next_date` knows the next."""
    schedule = models.JSONField(default=dict, blank=True)
    something_else_costs = models.BooleanField(default=False)
    picture = models.OneToOneField(Picture, WITH_THE_CAMPAIGN, null=True, related_name="+")
    """Its cover."""
    scratch_pad = models.TextField(max_length=SCRATCH_PAD_LIMIT, blank=True)
    """The GMs' alone."""

    # The fields of `mechanics.state.Table`, which only `campaign.play` writes.
    ruleset = models.CharField(max_length=40)
    rules_version = models.CharField(max_length=32, blank=True)
    options = models.JSONField(default=dict)
    shared = models.JSONField(default=dict)
    downtime = models.JSONField(default=dict)
    clock = models.BigIntegerField(default=0)
    phase = models.CharField(max_length=16)
    session = models.IntegerField(default=1)
    played_on = models.CharField(max_length=10, blank=True)
    progress_clocks = models.JSONField(default=list)
    reminders = models.JSONField(default=list)

    ruled_out = models.JSONField(default=list)
    x_card = models.BooleanField(default=False)
    visions_are = models.CharField(max_length=8, choices=Visions, blank=True)
    """As the Safety page says. While they have never been in use, no reader looks for any."""
    gm_active_at = models.DateTimeField(default=timezone.now)
    last_seq = models.BigIntegerField(default=0)
    revision = models.UUIDField(default=uuid4)
    """New after every write, so that a state loaded under it can be used again."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    def moment(self, minute: int) -> str:
        """A minute's name, as `State.moment` gives it, for a page that has no use for the state."""
        own = self.calendar
        return own.moment(minute) if own else gametime.moment(minute, self.start_date)


class Membership(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    stamp = models.BigIntegerField(default=0)
    """Moves only with what this member can see, so that polling reveals nothing."""
    moved_at = models.DateTimeField(db_default=Now(), db_index=True)
    """When the stamp last moved, by the database's clock, which all servers share."""
    unread = models.JSONField(default=list)
    """The ids of what others have done since this member last looked: the newest, oldest first."""
    handout = models.ForeignKey("Page", models.SET_NULL, null=True, related_name="+")
    """The page that the GM has put on this member's screen, until they put it away."""
    calendar_token = models.CharField(max_length=64, unique=True, null=True, blank=True)
    """The secret in the address of this member's calendar feed, while they have one."""
    declines_visions = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="member_once")]

    def __str__(self) -> str:
        return self.user.username


def invitation_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True, default=invitation_token)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class SafetyNote(RandomId):
    """It has no author and no time, either of which could say who wrote it."""

    class Kind(models.TextChoices):
        LINE = "line", "A line: never in this game"
        VEIL = "veil", "A veil: only off screen"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="safety_notes")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LINE)
    text = models.CharField("subject", max_length=LINE_LIMIT)

    class Meta:
        ordering = ["kind", "text"]

    def __str__(self) -> str:
        return self.text
