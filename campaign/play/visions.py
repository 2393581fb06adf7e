"""Writing and revealing visions. Writing one is no event, since an event would be a trace."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from django.db.models import Max
from django.db.models.signals import post_delete
from django.dispatch import Signal, receiver

from campaign.models import Campaign, Character, Event, Membership, Page, PlannedScene, Vision
from campaign.models.visions import MOST_VISIONS, Subject
from campaign.play import inbox, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, locked, writing
from campaign.text.wiki_links import link_to
from campaign.visible import pages, seers
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Refused
from mechanics.state import Audience

Texts = Mapping[str, str]
"""By the id of the character who is to see it."""

withholding_changed = Signal()
"""Sent under the lock, with `campaign` and the `event` whose scene left or joined public view."""


def switch(gm: Viewer, *, in_use: bool) -> None:
    gm.require_gm()
    with locked(gm, stamps.everyone) as campaign:
        if in_use or campaign.visions_are:
            campaign.visions_are = Campaign.Visions.IN_USE if in_use else Campaign.Visions.STOPPED
            campaign.save(update_fields=["visions_are"])
            settle(campaign)


def decline(viewer: Viewer, *, declines: bool) -> None:
    with locked(viewer, lambda each: each.is_gm or each.user_id == viewer.user_id) as campaign:
        campaign.memberships.filter(user=viewer.user_id).update(declines_visions=declines)
        settle(campaign)


def settle(campaign: Campaign) -> None:
    """Follow a change of consent or of players. It needs the lock.

    What someone may have read stays as they read it, or the change itself would show it up.
    """
    if not campaign.visions_are:
        return
    unrevealed = campaign.visions.filter(revealed=False, scene=None)
    for vision in unrevealed.select_related("character", "event__character", "page"):
        if vision.reader_id and _could_read(vision):
            continue
        player, is_inherited = _player_of(vision.character), vision.reader_id is None
        vision.reader_id = player.user_id if player else None
        if player and is_inherited and _could_read(vision):
            vision.in_force &= not player.declines_visions
        elif player:
            vision.in_force = not _objection(campaign, vision.character)
        vision.save(update_fields=["reader", "in_force"])


def write(gm: Viewer, subject: Subject, texts: Texts, opened: Opened | None = None) -> None:
    """An empty text takes that character's vision away."""
    gm.require_gm()
    before: dict[int, object] = {}

    def sees_a_change(member: Viewer) -> bool:
        return member.is_gm or _as_seen(member, subject) != before[member.user_id]

    with locked(gm, sees_a_change) as campaign:
        subject = seers.subject(gm, subject.id)
        for member in map(Viewer, campaign.memberships.all()):
            before[member.user_id] = _as_seen(member, subject)
        present = {str(each.character_id): each for each in subject.visions.all()}
        standing = {id: present[id].text if id in present else "" for id in texts}
        changes = changes_to(SimpleNamespace(**standing), texts, opened)
        was_withheld = subject.visions.standing().exists()
        for id, text in sorted(changes.items(), key=lambda change: bool(change[1])):
            if id in present:
                _change(campaign, present[id], text)
            elif text:
                # To its reader, this is the GM editing the words.
                _add(campaign, subject, id, text, edited=True)
        if isinstance(subject, Event):
            inbox.announce_mentions(campaign, [subject])
            if was_withheld != subject.visions.standing().exists():
                withholding_changed.send(Campaign, campaign=campaign, event=subject)


def attach(campaign: Campaign, event: Event, texts: Texts) -> None:
    """For an event that the ledger has yet to save, so that nobody meets it without them."""
    for id, text in texts.items():
        _add(campaign, event, id, text, edited=False)


def play_drafts(campaign: Campaign, scene: PlannedScene, event: Event) -> None:
    """A draft for someone who has declined since, or who has no player now, stays in the plan."""
    for draft in scene.visions.select_related("character") if scene.text else ():
        if not (_objection(campaign, draft.character) or _has_one(event, draft.character)):
            _add(campaign, event, str(draft.character_id), draft.text, edited=False, draft=draft)


def copy_drafts(scene: PlannedScene, twin: PlannedScene) -> None:
    for draft in scene.visions.all():
        made = _create(scene.campaign, twin, draft.character, text=draft.text, in_force=False)
        link_index.carry_over(draft, made)


def follow_rewording(event: Event, *, retitled: bool) -> None:
    """The title is the same for everyone, and withdrawn words are erased for everyone."""
    if event.withdrawn:
        event.visions.all().delete()
    elif retitled:
        event.visions.update(edited=True)


def reveal(gm: Viewer, subjects: Sequence[Subject]) -> None:
    """Whoever can read each of these then reads what was there, beside what each character saw."""
    gm.require_gm()
    revealed: list[Subject] = []

    def sees_a_change(member: Viewer) -> bool:
        return member.is_gm or any(_reads(member, each) for each in revealed)

    def news(member: Viewer) -> list[Event]:
        events = (each for each in revealed if isinstance(each, Event))
        return [e for e in events if member.user_id != gm.user_id and _reads(member, e)]

    with locked(gm, sees_a_change, news=news, even_if_archived=True) as campaign:
        for subject in subjects:
            visions = list(subject.visions.filter(revealed=False, scene=None))
            for vision in visions:
                # Nobody is said to have seen what they were never shown.
                vision.in_force &= _could_read(vision)
                vision.revealed = True
                vision.save(update_fields=["in_force", "revealed"])
            if any(each.in_force for each in visions):
                revealed.append(subject)
        events = [each for each in revealed if isinstance(each, Event)]
        for event in sorted(events, key=lambda event: event.seq):
            withholding_changed.send(Campaign, campaign=campaign, event=event)
        if handouts := [each for each in revealed if isinstance(each, Page)]:
            with writing(gm, even_if_archived=True) as ledger:
                for handout in handouts:
                    ledger.sign(gm)
                    _point_out(ledger, handout)


def _point_out(ledger: Ledger, handout: Page) -> None:
    """A handout's versions are on its page, which its readers might never open again."""
    chosen = handout.readers.order_by("id").values_list("id", flat=True)
    for reader in [None] if handout.audience == Page.Audience.EVERYONE else chosen:
        event = ledger.add(
            kind=Event.Kind.WRITING,
            action="reveal_handout",
            title="Not everyone saw the same handout",
            text=link_to(handout.name),
            audience=Audience.PLAYER if reader else Audience.EVERYONE,
            confidant_id=reader,
        )
        link_index.point_at(handout, event)


@receiver(post_delete, sender=Vision)
def forget_links(instance: Vision, **kwargs: Any) -> None:
    link_index.forget_text(instance)


def _add(
    campaign: Campaign,
    subject: Subject,
    character_id: str,
    text: str,
    *,
    edited: bool,
    draft: Vision | None = None,
) -> None:
    character = campaign.characters.get(id=character_id)
    if not seers.can_have_visions(subject):
        raise Refused("Only narration, a scene's read-aloud text or your own handout can have one.")
    if subject.visions.filter(revealed=True).exists():
        raise Refused("This has been revealed, so it can have no new version.", character_id)
    if objection := _objection(campaign, character):
        raise Refused(objection, character_id)
    if _has_one(subject, character):
        raise Refused("This player has a version already, for another character.", character_id)
    if isinstance(subject, Event) and subject.handout_line not in text:
        text = f"{text}\n\n{subject.handout_line}"
    reader_id = None if isinstance(subject, PlannedScene) else character.player_id
    values = {"text": text, "edited": edited, "reader_id": reader_id, "in_force": bool(reader_id)}
    vision = _create(campaign, subject, character, **values)
    for source in (subject, draft):
        if source:
            link_index.carry_over(source, vision)
    link_index.record(campaign, [vision])


def _create(campaign: Campaign, subject: Subject, character: Character, **values: Any) -> Vision:
    if campaign.visions.count() >= MOST_VISIONS:
        raise Refused(f"A campaign can hold {MOST_VISIONS} versions at most. Remove an old one.")
    order = campaign.visions.aggregate(last=Max("order", default=0))["last"] + 1
    return subject.visions.create(campaign=campaign, character=character, order=order, **values)


def _change(campaign: Campaign, vision: Vision, text: str) -> None:
    if not text:
        vision.delete()
    elif text != vision.text:
        if not (vision.revealed or vision.scene_id):
            if not vision.in_force:
                vision.reader_id = vision.character.player_id
            if objection := _objection(campaign, vision.character, vision.reader_id):
                raise Refused(objection, str(vision.character_id))
            vision.in_force = True
        vision.text, vision.edited = text, True
        vision.save()
        link_index.record(campaign, [vision])


def _objection(campaign: Campaign, character: Character, reader_id: int | None = None) -> str:
    """Why new words may not be put before this character's player, or their earlier reader."""
    if not seers.in_use(campaign):
        return "The Safety page says that other versions are not in use."
    if (player := _player_of(character, reader_id)) is None:
        return f"{character.name} has no player to read it."
    return f"{player} has declined other versions." if player.declines_visions else ""


def _player_of(character: Character, reader_id: int | None = None) -> Membership | None:
    players = Membership.objects.filter(campaign=character.campaign_id, is_gm=False)
    return players.filter(user=reader_id or character.player_id or 0).first()


def _has_one(subject: Subject, character: Character) -> bool:
    return subject.visions.filter(reader=character.player_id).exists()


def _could_read(vision: Vision) -> bool:
    """Whether its reader, who may have left, could read its subject. With none, any player."""
    reader = Membership(campaign=vision.campaign, user_id=vision.reader_id or -1)
    return _reads(Viewer(reader), vision.subject)


def _reads(member: Viewer, subject: Subject) -> bool:
    if isinstance(subject, Event):
        return stamps.readers_of(subject)(member)
    return isinstance(subject, Page) and pages.pages(member).filter(id=subject.id).exists()


def _as_seen(member: Viewer, subject: Subject) -> object:
    if not _reads(member, subject):
        return None
    own = member.visions.own.get(subject.id)
    return own and own.text, member.visions.beside(subject)
