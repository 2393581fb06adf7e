"""The book as people with no account read it, at its link."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.html import escape
from django.views.decorators.http import require_safe

from campaign.models import BookLink, Character, Event, Page, PageVersion
from campaign.text.paths import path_to
from campaign.visible.book_links import consenting, link_with
from campaign.visible.characters import SeenCharacter
from campaign.visible.earlier_players import BY_ITS_PLAYER
from campaign.visible.faces import Face
from campaign.visible.retellings import LINE
from campaign.visible.viewer import onlooker
from campaign.web.chronicle.book import Book, Part, Role
from campaign.web.chronicle.handouts import Handout
from campaign.web.chronicle.views import part_context
from campaign.web.shared.http.heavy import sometimes_heavy

_UNLISTED = {"X-Robots-Tag": "noindex, nofollow, noarchive", "Referrer-Policy": "no-referrer"}
_USERNAMES = {"member", "who"}
_TYPED = {"terms", "epitaph", "reason"}
"""The data of a fact that can be a username, or a person's own sentence."""


class PublishedBook(Book):
    """The book without usernames, or the words of any player who has not said yes."""

    def __init__(self, link: BookLink) -> None:
        super().__init__(onlooker(link.campaign), own=False, of=link.character)
        self.consenting = consenting(link)

    @cached_property
    def cast(self) -> list[Role]:
        return [
            role if self._may_quote(row) else role._replace(biography="")
            for role, (row, _) in zip(super().cast, self._characters, strict=True)
        ]

    def pictures(self) -> list[Face]:
        faces = [*(role.character.face for role in self.cast), self.cover, *self.shown_pictures()]
        return [face for face in faces if face and face.picture_id]

    def usernames(self) -> set[str]:
        """The usernames of everyone who has been in the campaign."""
        campaign = self.reader.campaign
        joined = self.reader.events().filter(kind=Event.Kind.PEOPLE).order_by()
        return {
            *campaign.memberships.values_list("user__username", flat=True),
            *joined.values_list("author_name", flat=True).distinct(),
        } - {""}

    @cached_property
    def _characters(self) -> list[tuple[Character, SeenCharacter]]:
        return [
            (row, (seen if self._may_quote(row) else _without_notes(seen))._replace(player=""))
            for row, seen in super()._characters
        ]

    def _may_quote(self, character: Character) -> bool:
        player = [] if character.npc else [character.player_id]
        others = [*character.other_writers, *self._acted_for[character.id]]
        return self.consenting.issuperset([*player, *others])

    @cached_property
    def _acted_for(self) -> dict[UUID | None, set[int | None]]:
        """By character, who has played them. An imported copy has only its history to say so."""
        acts = self.reader.campaign.events.filter(BY_ITS_PLAYER)
        found: dict[UUID | None, set[int | None]] = defaultdict(set)
        for character, author in acts.order_by().values_list("character", "author").distinct():
            found[character].add(author)
        return found

    @property
    def _placed(self) -> QuerySet[Event]:
        """Leave out scenes that are in the book only for words whose author has not said yes."""
        quoted = Q(by_gm=True) | Q(author__in=self.consenting)
        stands_out = ~Q(mark="") | Q(in_chronicle=Event.InChronicle.STARRED)
        return super()._placed.filter(
            quoted | self._answers_a_request | (stands_out & ~Q(kind=Event.Kind.WRITING))
        )

    @property
    def _answers_a_request(self) -> Q:
        """Such a roll carries the GM's description, whoever made it."""
        requests = self.reader.events().filter(action=Event.REQUEST).order_by()
        return Q(led_from__in=requests.values("submission"), kind=Event.Kind.PLAY)

    def _groups(self, part: Part) -> list[Sequence[Event]]:
        groups = super()._groups(part)
        events = list(chain.from_iterable(groups))
        worded = [each.id for each in events if each.text and not each.by_gm]
        answers = Event.objects.filter(self._answers_a_request, id__in=worded).only("changes")
        the_gms_words = {each.id: each.request_answered.get("note", "") for each in answers}
        for group in groups:
            unquoted = self._unquoted(group)
            for event in group:
                self._fit_to_print(event, event.id not in unquoted, the_gms_words.get(event.id, ""))
        return [group for group in groups if any(e.facts or e.title or e.text for e in group)]

    def _unquoted(self, scene: Sequence[Event]) -> set[UUID]:
        """A later retelling of the same line is left out too, since its form began with theirs."""
        barred = [e for e in scene if not (e.by_gm or e.author_id in self.consenting)]
        reworded = (
            later
            for theirs in barred
            if theirs.action == LINE and theirs.text
            for later in scene
            if (later.action, later.character_id) == (LINE, theirs.character_id)
            and later.seq > theirs.seq
        )
        return {each.id for each in (*barred, *reworded)}

    def _fit_to_print(self, event: Event, quoted: bool, the_gms_words: str) -> None:
        """It changes the row in memory, before anything is made of it."""
        barred = _USERNAMES if quoted else _USERNAMES | _TYPED
        event.facts = [each for each in event.facts if barred.isdisjoint(each["data"])]
        event.author_name = self.words.a_player
        if not quoted:
            event.title, event.text = "", the_gms_words

    def _handouts(self, events: Sequence[Event]) -> dict[UUID, Handout]:
        """A page that a player has written in is their words too."""
        shown = super()._handouts(events)
        pages = [each.page_id for each in shown.values()]
        by_players = PageVersion.objects.filter(page__in=pages, by_gm=False)
        withheld = set(
            by_players.exclude(author__in=self.consenting).values_list("page", flat=True)
        )
        merged = Page.objects.filter(id__in=pages).values_list("id", "other_writers")
        withheld |= {id for id, writers in merged if not self.consenting.issuperset(writers)}
        return {id: each for id, each in shown.items() if each.page_id not in withheld}


def _without_notes(seen: SeenCharacter) -> SeenCharacter:
    return seen._replace(
        epitaph="",
        bonds=tuple(each._replace(note="") for each in seen.bonds),
        disorders=tuple(each._replace(note="") for each in seen.disorders),
    )


@login_not_required
@require_safe
@sometimes_heavy
def read(request: HttpRequest, token: str) -> HttpResponse:
    book = PublishedBook(link_with(token))
    context = {"book_look": book.reader.rules.look, **part_context(request, book)}
    html: str = render_to_string("chronicle/published.html", context, request)
    for face in book.pictures():
        for on_the_site, name in ((face.url, "book_thumbnail"), (face.whole_url, "book_picture")):
            through_the_link = path_to(name, token, face.picture_id)
            html = html.replace(f'src="{on_the_site}"', f'src="{through_the_link}"')
    return HttpResponse(_without_mentions(html, book.usernames()), headers=_UNLISTED)


@login_not_required
@require_safe
def picture(request: HttpRequest, token: str, picture_id: UUID, size: str) -> HttpResponse:
    book = PublishedBook(link_with(token))
    if all(face.picture_id != picture_id for face in book.pictures()):
        raise Http404
    kept = book.reader.campaign.pictures.values_list(size, flat=True)
    return HttpResponse(get_object_or_404(kept, id=picture_id), "image/webp", headers=_UNLISTED)


def _without_mentions(html: str, usernames: Collection[str]) -> str:
    names = "|".join(re.escape(escape(each)) for each in sorted(usernames, key=len, reverse=True))
    return re.sub(rf"(?<!\w)@(?:{names})(?!\w)", "@…", html, flags=re.IGNORECASE)
