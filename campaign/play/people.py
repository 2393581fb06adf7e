"""Who is in a campaign, and who plays whom."""

from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Campaign, Character, Event, Membership, User
from campaign.models.characters import WRITING_LIMIT
from campaign.play import access, inbox, visions
from campaign.play.bonds import hand_over_pages
from campaign.play.edits import Conflict, Opened, changes_to, fingerprint
from campaign.play.ledger import Ledger, locked, writing
from campaign.store.loading import PlayedBy
from campaign.visible.links import disguised_biography
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.common import facts
from mechanics.engine import flat_state
from mechanics.errors import Forbidden, Refused
from mechanics.facts import Fact, Telling


def add_member(user: User, campaign: Campaign) -> Viewer:
    """Joining twice is joining once. A guest's logins may end: see `access.note_joining`."""
    viewer = Viewer(Membership(campaign=campaign, user=user))
    with writing(viewer) as ledger:
        membership, new = ledger.campaign.memberships.get_or_create(user=user)
        if new:
            access.note_joining(user, campaign)
            _announce(ledger, viewer, facts.MEMBER_JOINED, user)
    membership.user = user
    return Viewer(membership)


def promote(gm: Viewer, member: Membership) -> None:
    gm.require_gm()
    if member.user.is_guest:
        raise Refused(f"{member} is a guest. A GM needs a password, so ask them to add one first.")
    with writing(gm) as ledger:
        if ledger.campaign.memberships.filter(id=member.id, is_gm=False).update(is_gm=True):
            _announce(ledger, gm, facts.MEMBER_PROMOTED, member.user)
            inbox.brief(member)


def demote(gm: Viewer, member: Membership) -> None:
    """Make a GM a player. Their NPCs and their unread news were a GM's, and go."""
    gm.require_gm()
    with writing(gm) as ledger:
        _give_up_gm_rights(ledger, gm, member, "be made a player")
        still_a_gm = ledger.campaign.memberships.filter(id=member.id, is_gm=True)
        if still_a_gm.update(is_gm=False, unread=[]):
            ledger.campaign.characters.filter(player=member.user, npc=True).update(player=None)
            inbox.relieve(member)
            _announce(ledger, gm, facts.MEMBER_DEMOTED, member.user)


def pass_ownership(owner: Viewer, member: Membership) -> None:
    """The owner is the one GM who can delete the campaign, and whom nobody else can remove."""
    with writing(owner, even_if_archived=True) as ledger:
        if ledger.campaign.creator_id == member.user_id:
            return
        if ledger.campaign.creator_id != owner.user_id:
            raise Forbidden("Only the campaign's owner can hand it on.")
        if not ledger.campaign.memberships.filter(id=member.id, is_gm=True).exists():
            raise Refused(f"Make {member} a GM first.")
        _make_owner(ledger, owner, member.user)


def successor(campaign: Campaign, member: Membership) -> User | None:
    """The other GM who would own the campaign, if `member` owned it and stopped being a GM."""
    others = campaign.memberships.filter(is_gm=True).exclude(id=member.id).order_by("user")
    return next((each.user for each in others.select_related("user")), None)


def remove(viewer: Viewer, member: Membership) -> None:
    """The GM removes someone, or a member leaves. Their characters stay, with no player."""
    leaving = member.user_id == viewer.user_id
    if not leaving:
        viewer.require_gm()
    with writing(viewer, even_if_archived=True) as ledger:
        _give_up_gm_rights(ledger, viewer, member, "leave" if leaving else "be removed")
        if ledger.campaign.memberships.filter(id=member.id).delete()[0]:
            _take_from_players(ledger.campaign.characters.filter(player=member.user))
            telling = facts.MEMBER_LEFT if leaving else facts.MEMBER_REMOVED
            _announce(ledger, viewer, telling, member.user)


def _take_from_players(characters: QuerySet[Character]) -> None:
    """What they wrote stays on the sheet, so a published book still needs their yes."""
    for each in characters.exclude(player=None):
        each.other_writers, each.player = sorted({*each.other_writers, each.player_id}), None
        each.save(update_fields=["other_writers", "player"])


def keeper_in_words(played_by: PlayedBy) -> str:
    return played_by.username or ("Whoever claims them" if played_by.claimable else "Nobody")


def hand_over(
    gm: Viewer,
    character: Character,
    player: User | None,
    *,
    claimable: bool,
    opened: Opened | None = None,
) -> None:
    """An NPC who goes to a player, or waits for one, becomes a player's character."""
    gm.require_gm()
    with writing(gm) as ledger:
        if ledger.state.characters[str(character.id)].hidden:
            raise Refused("Show this NPC to the players first.")
        wanted = PlayedBy(
            player.id if player else None, player.username if player else None, claimable
        )
        present = ledger.loaded.played_by(character.id)
        seen, keeper = (opened or {}).get("keeper"), keeper_in_words(present)
        if seen and seen != fingerprint(keeper) and present != wanted:
            raise Conflict({"keeper": keeper})
        _take_from_players(Character.objects.filter(id=character.id))
        Character.objects.filter(id=character.id).update(player=player, claimable=claimable)
        hand_over_pages(character, player)
        visions.settle(ledger.campaign)
        if claimable or ledger.campaign.memberships.filter(user=player, is_gm=False).exists():
            _end_being_an_npc(ledger, gm, str(character.id))
        if player and player.id != ledger.player_of(character.id):
            _announce(ledger, gm, facts.HANDED_OVER, player, character.id)
            inbox.put_open_questions(character)
        ledger.players[str(character.id)] = wanted


def claim(viewer: Viewer, character: Character) -> None:
    with writing(viewer) as ledger:
        if ledger.player_of(character.id) == viewer.user_id:
            return
        waiting = Character.objects.filter(id=character.id, claimable=True)
        if not waiting.update(player=viewer.user_id, claimable=False):
            raise Refused(f"{character.name} is not waiting for a player.")
        _announce(ledger, viewer, facts.HANDED_OVER, viewer.membership.user, character.id)
        inbox.put_open_questions(character)
        hand_over_pages(character, viewer.membership.user)
        visions.settle(ledger.campaign)


def write_about(
    viewer: Viewer, character: Character, opened: Opened | None = None, /, **texts: str
) -> None:
    """Save the `pronouns`, `biography`, `gear` or `gm_notes`. Words are outside undo."""
    viewer.require_control(character)
    if "gm_notes" in texts and not viewer.is_gm:
        raise Forbidden("Only the GM keeps notes.")
    changes: dict[str, str] = {}

    def seen_by(member: Viewer) -> bool:
        if changes.keys() - {"gm_notes", "gear"} and not character.hidden:
            return True
        return member.controls(character.player_id) if "gear" in changes else member.is_gm

    with locked(viewer, seen_by) as campaign:
        character.refresh_from_db()
        shown = disguised_biography(viewer, character)
        character.biography = shown.text
        changes |= changes_to(character, texts, opened)
        if "biography" in changes:
            changes["biography"] = shown.with_links(changes["biography"], WRITING_LIMIT)
        Character.objects.filter(id=character.id).update(**changes)
        character.refresh_from_db()
        link_index.record(campaign, [character])


def _give_up_gm_rights(ledger: Ledger, author: Viewer, member: Membership, how: str) -> None:
    """See that the campaign keeps a GM and an owner. `how` completes "cannot"."""
    is_owner = member.user_id == ledger.campaign.creator_id
    if is_owner and member.user_id != author.user_id:
        raise Refused(f"The campaign's owner cannot {how} by anyone else.")
    if (heir := successor(ledger.campaign, member)) is None:
        raise Refused(f"The last GM cannot {how}. Make someone else a GM first.")
    if is_owner:
        _make_owner(ledger, author, heir)


def _make_owner(ledger: Ledger, author: Viewer, owner: User) -> None:
    ledger.campaign.creator = owner
    ledger.campaign.save(update_fields=["creator"])
    _announce(ledger, author, facts.NEW_OWNER, owner)


def _end_being_an_npc(ledger: Ledger, gm: Viewer, id: str) -> None:
    """The rules know who is an NPC, so this is a change by hand, which undo can follow."""
    before = ledger.state
    if before.characters[id].npc:
        characters = {**before.characters, id: before.characters[id].but(npc=False)}
        ledger.state = replace(before, characters=characters)
        ledger.sign(gm)
        ledger.add(
            facts=[Fact(facts.NO_LONGER_AN_NPC, {})],
            kind=Event.Kind.EDIT,
            action=facts.NO_LONGER_AN_NPC.key,
            character_id=UUID(id),
            changes=flat_state.changes_between(before, ledger.state),
        )


def _announce(
    ledger: Ledger, author: Viewer, telling: Telling, member: User, character: UUID | None = None
) -> None:
    ledger.sign(author)
    ledger.add(
        facts=[Fact(telling, {"member": member.username})],
        kind=Event.Kind.PEOPLE,
        action=telling.key,
        character_id=character,
    )
