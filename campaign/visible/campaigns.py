"""Where a campaign stands, and what is coming."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from campaign import games
from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.events import period
from campaign.visible.faces import Face, face_for
from campaign.visible.viewer import Viewer
from mechanics.state import Phase

_PHASES = {
    Phase.SESSION: "In game session {}",
    Phase.PAUSED: "Paused after game session {}",
    Phase.DOWNTIME: "Downtime after game session {}",
}


@dataclass(frozen=True)
class SeenCampaign:
    id: UUID
    url: str
    name: str
    face: Face
    """Its cover, if it has one."""
    pitch: str
    written_pitch: str
    """The pitch with its links, for the `markdown` filter alone."""
    ruleset: str
    game: str
    disorder_word: str
    archived: bool
    is_gm: bool
    standing: str
    in_session: bool
    in_downtime: bool
    session: int
    game_time: str
    played_on: date | None
    hides_scores: bool


def see_campaign(viewer: Viewer) -> SeenCampaign:
    campaign = viewer.campaign
    phase = Phase(campaign.phase)
    resting = phase is Phase.SESSION and not viewer.is_gm and viewer.actor.gm_idle
    standing = _PHASES[phase].format(campaign.session) if campaign.session else period(0, False)
    return SeenCampaign(
        id=campaign.id,
        url=path_to("campaign", campaign.id),
        name=viewer.campaign_name,
        face=face_for(campaign.name, campaign.picture_id),
        pitch=as_labels(campaign.pitch),
        written_pitch=campaign.pitch,
        ruleset=viewer.rules.key,
        game=viewer.rules.name,
        disorder_word=viewer.rules.disorder_word,
        archived=campaign.archived,
        is_gm=viewer.is_gm,
        standing=f"{standing}, paused until the GM is back" if resting else standing,
        in_session=phase is Phase.SESSION,
        in_downtime=phase is Phase.DOWNTIME,
        session=campaign.session,
        game_time=campaign.moment(campaign.clock),
        played_on=date.fromisoformat(campaign.played_on) if campaign.played_on else None,
        hides_scores=games.hides_scores(campaign),
    )
