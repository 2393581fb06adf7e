"""House rules for the game's sentences and the book's headings. Each leads to the preview."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign import games
from campaign.play.edits import changes_to
from campaign.text.searching import fold
from campaign.visible.rules import facts_told_lately
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import TextField, prose
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, posted, refusals_on
from campaign.web.shared.http.rules_preview import preview_page
from mechanics import book_words
from mechanics.fields import NAME_LIMIT
from mechanics.house_rules import MOST_WORDINGS, HouseRules, problem_with_wordings
from mechanics.sayings import LONGEST_WORDING, Saying

WORDS = "sentences"
"""Where the preview leads back to."""
_FORMS = {"heading": "Heading", "veiled": "While scores are hidden"}


class ListedSaying(NamedTuple):
    name: str
    example: str
    form: str
    own: list[str]


class _WordsForm(RememberingForm):
    present: Mapping[str, str]

    def changes(self) -> dict[str, str]:
        """Raises `Conflict`."""
        sent = {name: self.cleaned_data[name] for name in self.present}
        return changes_to(SimpleNamespace(**self.present), sent, self.opened())


class SayingForm(_WordsForm):
    def __init__(self, data: Any, saying: Saying, house: HouseRules) -> None:
        super().__init__(data)
        self.saying = saying
        self.keys = {tone.name if tone else "always": key for key, tone in saying.keys.items()}
        self.present = {
            name: "\n".join(house.sentences.get(key, ())) for name, key in self.keys.items()
        }
        for name, key in self.keys.items():
            tone = saying.keys[key]
            usual = next(iter(tone.wordings), "") if tone else ""
            self.fields[name] = prose(
                f"Instead, {tone.when}" if tone else "Your wordings, one on each line",
                MOST_WORDINGS * (LONGEST_WORDING + 2),
                rows=2 if tone else 4,
                initial=self.present[name],
                help_text=usual and f"The game says, for example: {usual}",
            )
        self.remember(self.present)

    def clean(self) -> None:
        for name in self.keys:
            wordings = _lines(self.cleaned_data.get(name, ""))
            if problem := problem_with_wordings(self.saying, wordings):
                self.add_error(name, problem)

    def applied_to(self, house: HouseRules) -> HouseRules:
        changed = self.changes().items()
        return house.with_sentences({self.keys[name]: _lines(text) for name, text in changed})


class BookForm(_WordsForm):
    def __init__(self, data: Any, house: HouseRules) -> None:
        super().__init__(data)
        self.present = {key: house.book.get(key, "") for key in book_words.USUAL}
        for key, usual in book_words.USUAL.items():
            self.fields[key] = TextField(
                label=usual, max_length=NAME_LIMIT, required=False, initial=self.present[key]
            )
        language = self.fields[book_words.LANGUAGE]
        language.label, language.help_text = "Language", "Its code, such as de or pt-BR."
        self.remember(self.present)

    def clean(self) -> None:
        for key in self.present:
            words = self.cleaned_data.get(key)
            if words and (problem := book_words.problem_with(key, words)):
                self.add_error(key, problem)

    def applied_to(self, house: HouseRules) -> HouseRules:
        return house.with_book(self.changes())


@gm_view
def sentences(request: Request, gm: Viewer) -> HttpResponse:
    sought = request.GET.get("q", "")[:NAME_LIMIT].strip()
    lately = facts_told_lately(gm)
    met: list[ListedSaying] = []
    own: list[ListedSaying] = []
    common: list[ListedSaying] = []
    for saying in gm.rules.sayings.by_name.values():
        if fold(sought) in fold(" ".join(_all_words(saying))):
            fact, _, form = saying.name.partition(":")
            is_met = fact in lately and (form != "veiled" or games.hides_scores(gm.campaign))
            group = met if is_met else own if fact in gm.rules.own_tellings else common
            group.append(_listed(saying))
    met.sort(key=lambda each: -lately[each.name.partition(":")[0]])
    groups = {"Told lately in this campaign": met, gm.rules.name: own, "In every game": common}
    return render(request, "rules/sentences.html", {"groups": groups, "sought": sought})


@gm_view
def sentence(request: Request, gm: Viewer) -> HttpResponse:
    if (saying := gm.rules.sayings.by_name.get(request.GET.get("name", ""))) is None:
        raise Http404
    form = SayingForm(posted(request), saying, games.source_of(gm.campaign).house)
    return _previewed(request, gm, form) or form_page(
        request,
        "rules/sentence.html",
        form,
        title="Reword a sentence",
        button="Preview",
        saying=saying,
    )


@gm_view
def book(request: Request, gm: Viewer) -> HttpResponse:
    form = BookForm(posted(request), games.source_of(gm.campaign).house)
    lead = "An empty box keeps the usual words. What is in curly brackets is filled in."
    return _previewed(request, gm, form) or form_page(
        request, "form.html", form, title="The book's headings", lead=lead, button="Preview"
    )


def _previewed(request: Request, gm: Viewer, form: SayingForm | BookForm) -> HttpResponse | None:
    if form.is_valid():
        rules = games.source_of(gm.campaign)
        with refusals_on(form):
            wanted = rules.but(house=form.applied_to(rules.house))
            return preview_page(request, gm, wanted, table=WORDS, typed_at=request.get_full_path())
    return None


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _own(saying: Saying) -> list[str]:
    return [saying.tried(each) for wordings in saying.own.values() for each in wordings]


def _all_words(saying: Saying) -> list[str]:
    usual = (saying.tried(each) for tone in saying.tones for each in tone.wordings)
    return [saying.example, *usual, *_own(saying)]


def _listed(saying: Saying) -> ListedSaying:
    form = _FORMS.get(saying.name.partition(":")[2], "")
    return ListedSaying(saying.name, saying.example, form, _own(saying))
