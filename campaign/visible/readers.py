"""Who can read an event, in words for someone who is about to add to it."""

from collections.abc import Iterable

from campaign import games
from campaign.models import Event, User
from campaign.visible.threads import ends_of_threads
from campaign.visible.viewer import Viewer
from mechanics.state import Audience
from mechanics.wording import listed


def readers_in_words(viewer: Viewer, event: Event, audience: Audience | None = None) -> str:
    """Who can read the event, or who could if it had this `audience`."""
    audience = audience or Audience(event.audience)
    if event.secret and games.hides_scores(viewer.campaign):
        return "The GM alone, while scores are hidden"
    if audience == Audience.EVERYONE:
        return "Everyone"
    player = event.character.player if event.character and audience == Audience.PLAYER else None
    return the_gm_and(viewer, [event.confidant, player])


def the_gm_and(viewer: Viewer, users: Iterable[User | None]) -> str:
    others = dict.fromkeys(filter(None, users))
    names = ["me" if user.id == viewer.user_id else user.username for user in others]
    return listed(["The GM", *names]) if names else "The GM alone"


def comment_audiences(viewer: Viewer, event: Event) -> dict[Audience, str]:
    """The likeliest first. A conversation that began in private goes on so after a reveal."""
    audiences = [event.audience]
    if event.audience == Audience.EVERYONE and event.has_replies:
        newest = ends_of_threads(event.replies.filter(action="comment"), 1)
        comments = viewer.events().filter(id__in=newest)
        audiences[:0] = [each.audience for each in sorted(comments, key=lambda each: -each.seq)]
    distinct = map(Audience, dict.fromkeys(audiences))
    return {each: readers_in_words(viewer, event, each) for each in distinct}
