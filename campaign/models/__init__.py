from campaign.models.adventures import Adventure, Clue, PlannedScene
from campaign.models.attendance import Attendance
from campaign.models.book_links import BookConsent, BookLink
from campaign.models.campaigns import Campaign, Invitation, Membership, SafetyNote
from campaign.models.characters import Bond, Character, Disorder, Prompt
from campaign.models.deletions import Deletion
from campaign.models.discord import (
    DiscordAccount,
    DiscordFailure,
    DiscordMessage,
    DiscordPost,
    DiscordWebhook,
)
from campaign.models.discord_application import (
    DiscordChannel,
    DiscordCode,
    DiscordDirectMessage,
    DiscordInteraction,
    DiscordJoinRequest,
    DiscordLink,
)
from campaign.models.game_drafts import GameDraft
from campaign.models.history import (
    ChartPoint,
    Event,
    IndexVersion,
    SearchBlock,
    SearchText,
    Submission,
)
from campaign.models.inbox import InboxItem
from campaign.models.mail import Letter, Mailbox
from campaign.models.notes import ImportedNote, WaitingNote, WaitingPicture
from campaign.models.page_pictures import PagePicture
from campaign.models.pages import Link, Page, PageName, PageSearchText, PageVersion
from campaign.models.pictures import Picture
from campaign.models.progress import Progress
from campaign.models.push import OpenTab, Push, PushSubscription
from campaign.models.rules import RulesVersion
from campaign.models.sign_in_links import SignInLink
from campaign.models.site import Allowance, SiteSettings
from campaign.models.timed_letters import TimedLetter
from campaign.models.tokens import ApiToken
from campaign.models.users import Attempt, SharedKey, User
from campaign.models.visions import Vision

__all__ = [
    "Adventure",
    "Allowance",
    "ApiToken",
    "Attempt",
    "Attendance",
    "Bond",
    "BookConsent",
    "BookLink",
    "Campaign",
    "Character",
    "ChartPoint",
    "Clue",
    "Deletion",
    "DiscordAccount",
    "DiscordChannel",
    "DiscordCode",
    "DiscordDirectMessage",
    "DiscordFailure",
    "DiscordInteraction",
    "DiscordJoinRequest",
    "DiscordLink",
    "DiscordMessage",
    "DiscordPost",
    "DiscordWebhook",
    "Disorder",
    "Event",
    "GameDraft",
    "ImportedNote",
    "InboxItem",
    "IndexVersion",
    "Invitation",
    "Letter",
    "Link",
    "Mailbox",
    "Membership",
    "OpenTab",
    "Page",
    "PageName",
    "PagePicture",
    "PageSearchText",
    "PageVersion",
    "Picture",
    "PlannedScene",
    "Progress",
    "Prompt",
    "Push",
    "PushSubscription",
    "RulesVersion",
    "SafetyNote",
    "SearchBlock",
    "SearchText",
    "SharedKey",
    "SignInLink",
    "SiteSettings",
    "Submission",
    "TimedLetter",
    "User",
    "Vision",
    "WaitingNote",
    "WaitingPicture",
]
