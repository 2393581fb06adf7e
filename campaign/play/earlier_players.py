"""Gives a player back their private words in an imported copy."""

from campaign.models import Character, Event, Page
from campaign.play import inbox
from campaign.play.ledger import locked
from campaign.visible.earlier_players import BY_ITS_PLAYER
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused


def identify(gm: Viewer, character: Character, player_id: int, *, is_the_same: bool) -> None:
    """The GM says whether this player is the person who had the character before the import."""
    gm.require_gm()
    with locked(gm, lambda member: member.is_gm or (is_the_same and member.user_id == player_id)):
        still_theirs = Character.objects.filter(id=character.id, player=player_id)
        if not still_theirs.update(identified=player_id):
            raise Refused(f"{character.name} has changed hands meanwhile. Nothing was given.")
        if is_the_same:
            _give_words(character, player_id)
            inbox.put_open_questions(character)


def _give_words(character: Character, player_id: int) -> None:
    """It also takes them from anyone who was given them by mistake."""
    Event.objects.filter(author_character=character).update(author=player_id)
    unclaimed = Event.objects.filter(character=character, author=None, author_character=None)
    unclaimed.filter(BY_ITS_PLAYER).update(author=player_id)
    Event.objects.filter(confidant_character=character).update(confidant=player_id)
    Event.objects.filter(character=character, sealed=True).update(sealed=False)
    Page.objects.filter(keeper_character=character).update(keeper=player_id)
    for page in Page.objects.filter(reader_characters=character).only("readers_before_a_scene"):
        if page.readers_before_a_scene is None:
            page.readers.add(player_id)
        else:
            page.readers_before_a_scene = sorted({*page.readers_before_a_scene, player_id})
            page.save(update_fields=["readers_before_a_scene"])
        page.reader_characters.remove(character)
