"""Using the game editor as a browser without JavaScript would."""

from django.urls import reverse

from campaign.models import GameDraft
from campaign.play import game_drafts
from campaign.web.game_editor.drafts import content_of
from mechanics.custom.starters import STARTERS
from tests.site.reading import Page, source, submit


def a_draft(author, campaign=None, starter="stress-and-trauma"):
    return game_drafts.begin(author, content_of(STARTERS[starter]), campaign=campaign)


def part_urls(draft):
    return [
        reverse("game_part", args=[draft.id, kind, part["id"]])
        for kind in ("scores", "actions", "thresholds", "tables", "disorders")
        for part in draft.content[kind]
    ]


def shown_in(response):
    """What the part's own form would send."""
    return next(form for form in Page(source(response)).forms if "opened" in form)


class Editor:
    def __init__(self, client, start="nothing"):
        self.client = client
        self.url = submit(client, reverse("own_games"), name="Dread", start=start).url

    @property
    def draft(self):
        return GameDraft.objects.get(id=self.url.split("/")[2])

    def add(self, kind, label):
        """Gives the address of its page."""
        return submit(self.client, f"{self.url}{kind}/new/", label=label).url.partition("?")[0]

    def send(self, url, typed=None, to=""):
        sent = shown_in(self.client.get(url)) | (typed or {})
        return self.client.post(url + to, sent, follow=True)
