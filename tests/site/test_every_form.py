"""In every form that links lead to, a bad value is named, changes nothing and keeps the rest."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from urllib.parse import urlsplit

import pytest
from django import forms
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse
from django.utils.http import urlsafe_base64_encode

from campaign import games
from campaign.models import Invitation, User
from campaign.play import (
    campaigns,
    clues,
    dates,
    downtime,
    letters,
    pages,
    planning,
    visions,
    words,
)
from mechanics.actions import Command
from tests.cast import Browserless, Cast, narrate
from tests.drafts import a_draft, part_urls
from tests.site.reading import Page, source

BAD = {"number": "30+8", "date": "2026-02-31", "text": "x" * 210_000, "choice": "no-such-choice"}
# Logging in does not say which of the two was wrong, unless it is no text at all.
BAD |= {"username": "A\0nn", "password": BAD["text"]}
GOOD = {"number": "3", "date": "", "text": "Kept <as> typed", "username": "Kept"}

# Events differ in what can be done with them, and some edits first ask which bond is meant.
FOLLOWED = {"event": 6, "character_action": 2}

# Imports and pictures begin with a file, and have their own tests. So do the forms that nobody
# types in: a script's, and the one with only a yes and a no. The filter posts nothing.
NOT_REACHED = (
    "campaign.exchange.",
    "campaign.web.people.forms.IdentityForm",
    "campaign.web.adventures.scenario_forms.ProposalForm",  # Only a paste leads to these two.
    "campaign.web.adventures.scenario_forms.SectionForm",
    "campaign.web.clues.forms.HandingForm",
    "campaign.web.forecast.forms.OrderForm",
    "campaign.web.plan.playing._AgainForm",
    "campaign.web.phone.",
    "campaign.web.pictures.",
    "campaign.web.rules.sharing.",
    "campaign.web.history.forms.FilterForm",
    "campaign.web.bonds.forms.MergeForm",  # It has only hidden fields.
)


@dataclass
class Drawn:
    """A form as a page draws it."""

    action: str | None
    posts: bool
    values: dict
    kinds: dict = field(default_factory=dict)
    """What each input takes, for those that always apply."""
    marked: set = field(default_factory=set)
    """The inputs with a message beside them."""


class Forms(Page):
    def __init__(self, html):
        self.drawn, self._conditional, self._after_message = [], False, False
        super().__init__(html)

    def handle_starttag(self, tag, attributes):
        super().handle_starttag(tag, attributes)
        attrs = dict(attributes)
        if tag == "form":
            self.drawn.append(
                Drawn(attrs.get("action"), attrs.get("method") == "post", self.forms[-1])
            )
        if tag == "form" or "field" in attrs.get("class", "").split():
            self._conditional, self._after_message = "data-shown-with" in attrs, False
        self._after_message |= "data-error" in attrs
        if tag in ("input", "textarea", "select") and (name := attrs.get("name")):
            # With these, the browser empties or shortens a value before the site sees it.
            assert attrs.get("type") not in ("number", "date", "datetime-local", "time"), name
            assert "maxlength" not in attrs, name
            if (kind := kind_of(tag, attrs)) and not self._conditional:
                self.drawn[-1].kinds[name] = kind
            if (
                "aria-invalid" in attrs
                or "is-invalid" in attrs.get("class", "")
                or self._after_message
            ):
                self.drawn[-1].marked.add(name)


def kind_of(tag, attrs):
    kind = attrs.get("type", "text")
    if tag == "select" or kind == "radio" or (kind == "checkbox" and "value" in attrs):
        return "choice"
    if kind in ("hidden", "checkbox", "file"):
        return None
    if attrs.get("autocomplete") == "username":
        return "username"
    if kind == "password":
        return kind
    return "number" if "data-number" in attrs else "date" if "data-picker" in attrs else "text"


@cache
def what_it_is(url):
    """Two characters' forms are one form, and so are two events'."""
    match = resolve(urlsplit(url).path)
    return match.url_name, match.kwargs.get("key")


def forms_reached(client, starts, seen):
    """Follows links, to a few pages of each kind, and gives each form that is not in `seen`."""
    waiting = list(starts)
    for url in waiting:
        response = client.get(url, follow=True)
        if not response.get("Content-Type", "").startswith("text/html"):
            continue
        page = Forms(source(response))
        for form in page.drawn:
            form.action = form.action or url
            identity = (what_it_is(form.action), *sorted(set(form.kinds.values())))
            # The GM's line is refused in a dialog over its box, and has its own tests.
            is_the_line = identity[0][0] == "send_line"
            if form.posts and form.kinds and identity not in seen and not is_the_line:
                seen.add(identity)
                yield form
        for link in (each.partition("#")[0] for each in page.links if each.startswith("/")):
            alike = sum(what_it_is(link) == what_it_is(each) for each in waiting)
            if link not in waiting and alike < FOLLOWED.get(what_it_is(link)[0], 1):
                waiting.append(link)


def check(client, form):
    """Spoils one input of each kind in turn, with something typed in the others."""
    typed = {name: [GOOD[kind]] for name, kind in form.kinds.items() if kind in GOOD}
    for kind, name in {kind: name for name, kind in reversed(form.kinds.items())}.items():
        sent = form.values | typed | {name: [BAD[kind]]}
        with CaptureQueriesContext(connection) as queries:
            response = client.post(form.action, sent)
        where = (form.action, name)
        # A rate limit counts the attempt.
        writes = (
            re.match(r'(INSERT INTO|UPDATE|DELETE FROM) "campaign_(?!attempt)', q["sql"])
            for q in queries
        )
        assert not any(writes), where
        back = [each for each in Forms(source(response)).drawn if name in each.marked]
        assert len(back) == 1, where
        kept = [n for n, k in form.kinds.items() if k in GOOD or (k == "choice" and n != name)]
        assert {n: back[0].values.get(n) for n in kept} == {n: sent.get(n) for n in kept}, where


def form_classes(base=forms.BaseForm):
    for each in base.__subclasses__():
        if each.__module__.startswith("campaign."):
            yield each
        yield from form_classes(each)


@pytest.fixture
def refusing(monkeypatch):
    """The classes of the forms that have refused something."""
    classes, full_clean = set(), forms.BaseForm.full_clean

    def watched(form):
        full_clean(form)
        classes.update(type(form).__mro__ if form.errors else ())

    monkeypatch.setattr(forms.BaseForm, "full_clean", watched)
    return classes


@pytest.mark.exhaustive
def test_a_bad_value_in_any_form_changes_nothing_and_keeps_the_rest(cast, settings, refusing):
    settings.SENDS_MAIL = settings.OPEN_SIGN_UP = True
    letter = letters.Letter(cast.akra.bonds.get(), "A note", "Call me.")
    letters.send_later(cast.viewer(), letter, datetime(2100, 1, 1, tzinfo=UTC))
    [note] = letters.send(cast.viewer(), letter)
    [question] = downtime.ask(cast.viewer(), "Who did you call?")
    [roll] = cast.do("threat", cast.akra, [2], entry="corpse", description="A sight.")
    words.write(cast.viewer(cast.ann), words.Writing("I did not sleep."))
    planning.add(
        cast.viewer(), "Crypt", [Command("threat", str(cast.akra.id), {"entry": "corpse"})]
    )
    clues.write(cast.viewer(), cast.campaign.adventures.get(), "A wet boot.")
    empty = campaigns.begin(cast.gm, "Empty", "strands").campaign
    invitation = Invitation.objects.create(campaign=cast.campaign)
    token = default_token_generator.make_token(cast.bob)
    reset_link = reverse("reset_password", args=[urlsafe_base64_encode(b"%d" % cast.bob.id), token])
    starts = {
        cast.gm: [cast.url("campaign"), "/", reverse("change_game", args=[empty.id])],
        cast.ann: [cast.url("event", roll)],
        None: ["/", reset_link, reverse("invitation", args=[invitation.token])],
    }
    starts[User.objects.create_superuser("Olga")] = [reverse("site")]
    starts[cast.ann] += [cast.url("answer", question), cast.url("reply", roll)]
    starts[cast.ann] += [cast.url("something_else", cast.akra)]
    starts[cast.ann] += [cast.url("reply_to_letter", note)]
    draft = a_draft(cast.gm)
    starts[cast.gm] += part_urls(draft)[4:6]
    starts[cast.gm] += [reverse("play_game", args=[draft.id])]
    person = pages.create(cast.viewer(), pages.NewPage("Old Joss", "person", audience="gm"))
    starts[cast.gm] += [cast.url("mark_fate", person), cast.url("show_page", person)]
    dates.arrange(cast.viewer(), next_session_at=datetime(2100, 1, 8, 20, tzinfo=UTC), weeks=1)
    visions.switch(cast.viewer(), in_use=True)
    starts[cast.gm] += [cast.url("edit_visions", narrate(cast, "The lamp goes out."))]
    cast.do("add_disorder", cast.bram, kind="absence")
    starts[cast.gm] += [cast.url("trigger", cast.bram.disorders.get())]
    seen = set()
    for user, urls in starts.items():
        client = Browserless(user)
        for form in forms_reached(client, urls, seen):
            check(client, form)
    settings.SENDS_MAIL = False  # Only then can the site's owner set mail up.
    owner = Browserless(User.objects.get(username="Olga"))
    for form in forms_reached(owner, [reverse("site_mail")], seen):
        check(owner, form)
    untried = {f"{each.__module__}.{each.__name__}" for each in set(form_classes()) - refusing}
    assert [name for name in untried if not name.startswith(NOT_REACHED)] == []


@pytest.mark.parametrize("game", [rules.key for rules in games.on_offer()])
@pytest.mark.exhaustive
def test_a_bad_value_in_any_games_own_forms_changes_nothing_and_keeps_the_rest(db, game):
    cast = Cast.assemble(game)
    gm = Browserless(cast.gm)
    urls = [cast.url("new_character"), cast.url("settings")] + [
        cast.url("action", key)
        if action.for_table
        else cast.url("character_action", cast.akra, key)
        for key, action in cast.state.ruleset.actions.items()
    ]
    drawn = [(url, form) for url in urls for form in Forms(source(gm.get(url))).drawn if form.kinds]
    assert len(drawn) > 10
    for url, form in drawn:
        form.action = form.action or url
        check(gm, form)
