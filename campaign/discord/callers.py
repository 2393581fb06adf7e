"""Finds the member who sent a signed interaction."""

from dataclasses import dataclass
from functools import cached_property

from campaign.discord.interactions import Interaction
from campaign.models import Campaign, DiscordLink
from campaign.visible.known import KnownState, known_to
from campaign.visible.viewer import Viewer, viewers_for_pages
from mechanics.errors import Refused
from mechanics.view import AnyView

STALE = "That button is out of date. Use /waiting to see what is open now."
_STRANGER = (
    "Frayed does not know you yet. If you have an account on the site, use /link. If not, use "
    "/join."
)


@dataclass(frozen=True)
class Caller:
    interaction: Interaction

    @cached_property
    def link(self) -> DiscordLink | None:
        links = DiscordLink.objects.filter(user__is_active=True).select_related("user")
        return links.filter(number=self.interaction.sender.number).first()

    def require_link(self) -> DiscordLink:
        if self.link is None:
            raise Refused(_STRANGER)
        return self.link

    @cached_property
    def campaign(self) -> Campaign:
        """The one that is played in this channel."""
        if self.interaction.guild_id is None:
            raise Refused("Use that in your campaign's channel.")
        here = Campaign.objects.filter(discord_channel__number=str(self.interaction.channel_id))
        if (campaign := here.filter(deleted=False).first()) is None:
            raise Refused(
                "No campaign is played in this channel. A GM can bind one, from the Discord page "
                "of its settings on the site."
            )
        return campaign

    @cached_property
    def viewer(self) -> Viewer:
        """A button names its campaign, since a direct message has no channel to go by."""
        named = next(iter(self.interaction.pressed.split(":")[1:]), "")
        wanted = named if named and not self.interaction.guild_id else str(self.campaign.id)
        if named and named != wanted:
            raise Refused(STALE)
        for viewer in viewers_for_pages(self.require_link().user):
            if str(viewer.campaign.id) == wanted:
                return viewer
        raise Refused("You are not in this campaign. Use /join in its channel to ask the GM.")

    @property
    def known(self) -> KnownState:
        """The campaign's state, read afresh so that it follows a write."""
        return known_to(self.viewer)

    @property
    def key(self) -> str:
        """The one-time key of what this interaction does."""
        return self.interaction.id

    @property
    def next_key(self) -> str:
        """One for all the buttons of its reply, so that two presses act once."""
        return f"{self.interaction.id}+"


def playable(known: KnownState) -> list[AnyView]:
    """Whom the viewer can act for, their own first."""
    theirs = [each for each in known.characters if known.controls(each)]
    return sorted(theirs, key=lambda each: (bool(each.character.left), not known.plays(each)))


def character_meant(known: KnownState, given: str) -> AnyView:
    """The character with this id or name. With neither, the one that the caller plays."""
    theirs = playable(known)
    if given:
        found = [
            e for e in theirs if given.casefold() in (e.character.id, e.character.name.casefold())
        ]
    else:
        own = [each for each in theirs if known.plays(each)]
        found = [each for each in own if not each.character.left] or own
    if len(found) == 1:
        return found[0]
    if not theirs:
        raise Refused("You have no character yet. Use /waiting to get one.")
    raise Refused("Say whom you mean: choose one of those that the character option suggests.")
