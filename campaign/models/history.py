"""The event log, and the narrow tables that are made from it."""

from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse

from campaign.models.adventures import Clue, PlannedScene
from campaign.models.base import WITH_THE_CAMPAIGN, RandomId
from campaign.models.campaigns import Campaign
from campaign.models.characters import Bond, Character
from campaign.models.users import User


class Submission(RandomId):
    """One form or request. Its one-time key makes a second arrival act no more."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, blank=True)
    planned_scene = models.ForeignKey(
        PlannedScene, models.SET_NULL, null=True, related_name="submissions"
    )
    """The planned scene that this submission played."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="submit_once")]

    def __str__(self) -> str:
        return self.key

    @staticmethod
    def imported_key(seq: int) -> str:
        """The key of one that came in a campaign file, by its first event."""
        return f"imported {seq}"


class Event(RandomId):
    """Append-only, but for people's words, the audience, and the marks that later events leave."""

    class Kind(models.TextChoices):
        PLAY = "play", "Rolls and actions"
        TIME = "time", "Time and game sessions"
        EDIT = "edit", "Changes by hand"
        WRITING = "writing", "Journals and narration"
        UNDO = "undo", "Undoing"
        PEOPLE = "people", "Comings and goings"
        COMMENT = "comment", "Comments"

    QUESTION, SOMETHING_ELSE, ANSWER = "gm_question", "something_else", "written_answer"
    """The actions of a scene that is played in words."""
    FREE_ROLL, SET_SCENE = "free_roll", "set_scene"
    """Play that no rule has a part in: anyone's dice, and the words of a planned scene."""
    REQUEST = "request"
    """The GM asks a player to roll."""
    SHOW_PAGE = "show_page"
    """The GM shows the players a page of the world."""
    LEARN_CLUE = "learn_clue"
    """The GM hands a clue to one character, or to everyone."""
    LETTER = "letter"
    """The GM writes as one of a character's bonds."""
    STRIKE = "strike"
    """The GM takes a mistake out of the story, and keeps what followed."""
    MARK_FATE = "mark_fate"
    """The GM marks a person with a page as dead, lost or back."""

    class InChronicle(models.TextChoices):
        USUAL = ""
        STARRED = "starred"
        LEFT_OUT = "left_out"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.BigIntegerField()
    """Never shown: a gap would reveal a secret event."""
    submission = models.ForeignKey(Submission, WITH_THE_CAMPAIGN, related_name="events")
    kind = models.CharField(max_length=16, choices=Kind)
    action = models.CharField(max_length=40)

    character = models.ForeignKey(
        Character, WITH_THE_CAMPAIGN, null=True, related_name="events", db_index=False
    )
    character_name = models.TextField(blank=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.TextField(blank=True)
    by_gm = models.BooleanField(default=False)

    happened_at = models.DateTimeField()
    entered_later = models.BooleanField(default=False)
    minute = models.BigIntegerField()
    session = models.IntegerField()
    in_downtime = models.BooleanField(default=False)

    audience = models.CharField(max_length=16)
    confidant = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    """A player who can read it whatever the audience: they wrote it, or what it replies to."""
    author_character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, null=True, related_name="+")
    confidant_character = models.ForeignKey(
        Character, WITH_THE_CAMPAIGN, null=True, related_name="+"
    )
    """In an imported copy, the characters whose players become the `author` and `confidant`."""
    sealed = models.BooleanField(default=False)
    """Imported words for a character's earlier player, which a new one may not read."""
    secret = models.BooleanField(default=False)
    """Nothing of it is left for players while the game's scores are hidden."""
    mark = models.CharField(max_length=16, blank=True)

    rules_version = models.CharField(max_length=32, blank=True)
    """The version whose sentences tell its facts, whatever the campaign plays by later."""
    facts = models.JSONField(default=list)
    tones = models.JSONField(default=list)
    """How scenes word them: a fact's place, a saying, its tone, and the number of a wording."""
    rolls = models.JSONField(default=list)
    dice_source = models.CharField(max_length=16, blank=True)
    result = models.JSONField(null=True)
    changes = models.JSONField(default=list)
    read_shared = models.BooleanField(default=False)
    scores = models.JSONField(default=list)
    """Pairs of label and value for the chart, if they moved or the moment is marked."""

    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    edited = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    about = models.ForeignKey("self", WITH_THE_CAMPAIGN, null=True, related_name="replies")
    """What it comments on, flags, strikes, undoes or reinstates."""
    follows = models.ForeignKey("self", WITH_THE_CAMPAIGN, null=True, related_name="+")
    """The question or downtime activity that it answers, or that the GM attached it to."""
    bond = models.ForeignKey(Bond, WITH_THE_CAMPAIGN, null=True, related_name="writings")
    clue = models.ForeignKey(Clue, models.SET_NULL, null=True, related_name="events")
    about_session = models.IntegerField(null=True)
    undone = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)
    flagged = models.BooleanField(default=False)
    has_replies = models.BooleanField(default=False)
    in_chronicle = models.CharField(max_length=8, choices=InChronicle, blank=True)
    led_from = models.ForeignKey(Submission, WITH_THE_CAMPAIGN, null=True, related_name="+")
    """For an answer, the submission whose scene it is told in. `store.scene_links` derives it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="event_order")]
        indexes = [
            models.Index(fields=["character", "seq"]),
            models.Index(fields=["campaign", "session", "seq"]),
            models.Index(fields=["campaign", "action", "seq"]),
            models.Index(fields=["campaign"], condition=models.Q(flagged=True), name="flagged"),
            models.Index(fields=["character"], condition=models.Q(sealed=True), name="sealed"),
            models.Index(
                fields=["campaign", "about_session", "seq"],
                condition=models.Q(about_session__isnull=False),
                name="about_a_session",
            ),
            # An export reads these under the lock.
            models.Index(
                fields=["campaign", "seq", "undone", "struck"],
                condition=models.Q(undone=True) | models.Q(struck=True),
                name="marked",
            ),
        ]

    def __str__(self) -> str:
        return self.action

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.campaign_id, self.id])

    @property
    def handout_line(self) -> str:
        return handout_line_in(self.action, self.text)

    @property
    def request_answered(self) -> dict[str, Any]:
        """The prompt, with its `id`, if this is a roll that someone asked for."""
        ended = (each for each in self.changes if each["before"] and each["after"] is None)
        asked = (e["before"] | {"id": e["id"]} for e in ended if e["before"].get("requested"))
        return next(asked, {})

    @property
    def outcome_of(self) -> UUID | None:
        """The doing that the GM answers with this. A clue follows its scene, and is no answer."""
        return self.follows_id if self.by_gm and self.action != self.LEARN_CLUE else None

    def rolls_for(self, *, veiled: bool) -> list[dict[str, Any]]:
        return [roll for roll in self.rolls if not (veiled and roll.get("secret"))]


def handout_line_in(action: str, text: str) -> str:
    """The last paragraph of a played scene's words, if that names its handout."""
    last = text.rpartition("\n\n")[2]
    return last if action == Event.SET_SCENE and last.startswith("Handout: [[") else ""


class ChartPoint(models.Model):
    """A character's scores after an event, or the strength of one of their bonds."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    event = models.ForeignKey(Event, WITH_THE_CAMPAIGN, related_name="points")
    character = models.ForeignKey(Character, WITH_THE_CAMPAIGN, related_name="+", db_index=False)
    bond = models.ForeignKey(Bond, WITH_THE_CAMPAIGN, null=True, related_name="+")
    seq = models.BigIntegerField()
    session = models.IntegerField()
    audience = models.CharField(max_length=16)
    mark = models.CharField(max_length=16, blank=True)
    scores = models.JSONField()

    class Meta:
        indexes = [
            models.Index(fields=["character", "bond", "seq", "audience", "mark"]),
            models.Index(fields=["campaign", "seq"]),
        ]

    def __str__(self) -> str:
        return str(self.scores)


class SearchTextIndex(models.Index):
    """In SQLite it holds the text too, since fetching each row was most of a search's time.

    PostgreSQL refuses an index entry as long as a journal entry.
    """

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **kwargs: Any) -> Any:
        texts = ["text", "veiled_text"] if schema_editor.connection.vendor == "sqlite" else []
        index = models.Index(fields=[*self.fields, *texts], name=self.name)
        return index.create_sql(model, schema_editor, using, **kwargs)


class SearchText(models.Model):
    """An event's words, folded: all of them, and those left while scores are hidden."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    event = models.OneToOneField(Event, WITH_THE_CAMPAIGN, related_name="search")
    block = models.IntegerField()
    """The number of its `SearchBlock`."""
    seq = models.BigIntegerField()
    text = models.TextField()
    veiled_text = models.TextField()

    class Meta:
        indexes = [SearchTextIndex(fields=["campaign", "block", "seq"], name="text_in_order")]

    def __str__(self) -> str:
        return self.text


class SearchBlock(models.Model):
    """Each word in the search text of a run of events, once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.IntegerField()
    words = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="block_once")]

    def __str__(self) -> str:
        return self.words


class IndexVersion(models.Model):
    """One row, which says how the chart points and the search text were made."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
