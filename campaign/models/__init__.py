from campaign.models.campaigns import Campaign, Invitation, Membership, SafetyNote, Scene
from campaign.models.characters import Bond, Character, Disorder, Prompt
from campaign.models.history import ChartPoint, Event, SearchText, Submission
from campaign.models.users import User

__all__ = [
    "Bond",
    "Campaign",
    "Character",
    "ChartPoint",
    "Disorder",
    "Event",
    "Invitation",
    "Membership",
    "Prompt",
    "SafetyNote",
    "Scene",
    "SearchText",
    "Submission",
    "User",
]
