from typing import Any

from django import forms

from campaign.models import Page
from campaign.models.pages import OTHER_NAMES_LIMIT, PAGE_NAME_LIMIT, PAGE_TEXT_LIMIT
from campaign.play.pages import NewPage
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import MARKDOWN, Condition, TextField, prose


def _audiences(viewer: Viewer, page: Page) -> dict[str, str]:
    """A player's page is never the GM's alone: that player can always read it."""
    audiences = dict(Page.Audience.choices)
    if not viewer.is_gm:
        audiences[Page.Audience.GM] = "The GM and me"
    elif page.keeper:
        audiences[Page.Audience.GM] = f"The GM and {page.keeper.username}"
    return audiences


def _players(viewer: Viewer, **more: Any) -> forms.TypedMultipleChoiceField:
    """The other players, to tick. It is shown only while the audience is the chosen ones."""
    members = viewer.campaign.memberships.filter(is_gm=False).exclude(user=viewer.user_id)
    field = forms.TypedMultipleChoiceField(
        label="Which players",
        choices=list(members.order_by("user__folded_name").values_list("user", "user__username")),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        **more,
    )
    vars(field)["shown_with"] = Condition("audience", (Page.Audience.CHOSEN.value,))
    return field


def _require_a_player(form: forms.Form) -> None:
    given = form.cleaned_data
    if given.get("audience") == Page.Audience.CHOSEN and given.get("players") == []:
        form.add_error("players", "Choose at least one player.")


class AudienceForm(forms.Form):
    """Its `audience` is drawn beside the button, by `_readers.html`, and its `players` there."""

    def visible_fields(self) -> list[forms.BoundField]:
        return [
            each for each in super().visible_fields() if each.name not in ("audience", "players")
        ]

    def clean(self) -> None:
        _require_a_player(self)


class PageForm(AudienceForm, EditForm):
    """Edits a page. A new one is given as a row that is not saved."""

    name = TextField(max_length=PAGE_NAME_LIMIT)
    kind = forms.ChoiceField(choices=Page.Kind)
    style = forms.ChoiceField(label="Looks like", choices=Page.Style, required=False)
    other_names = prose(
        "Other names", OTHER_NAMES_LIMIT, rows=2, help_text="One to a line. Links find these too."
    )
    text = prose("Text", PAGE_TEXT_LIMIT, rows=12, help_text=MARKDOWN)
    audience = forms.ChoiceField(
        choices=Page.Audience, widget=forms.Select({"class": "form-select form-select-sm"})
    )

    def __init__(self, data: Any, viewer: Viewer, page: Page) -> None:
        super().__init__(data, page)
        self.fields["other_names"].widget.attrs["data-no-links"] = True
        vars(self.fields["style"])["shown_with"] = Condition("kind", (Page.Kind.HANDOUT.value,))
        self.may_choose_readers = page._state.adding or viewer.controls(page.keeper_id)
        readers = [] if page._state.adding else list(page.readers.values_list("id", flat=True))
        self.fields["audience"].choices = _audiences(viewer, page)  # type: ignore[attr-defined]
        for name in ("text", "gm_text"):
            if name in self.fields:
                self.remember_in_full(name, getattr(page, name))
        if self.may_choose_readers:
            self.fields["players"] = _players(viewer, initial=readers, show_hidden_initial=True)
        else:
            self.fields["audience"].disabled = True

    def values(self) -> dict[str, Any]:
        values = super().values()
        if not self.may_choose_readers:
            del values["audience"]
        return values

    def new_page(self) -> NewPage:
        return NewPage(**self.values(), readers=self.cleaned_data["players"])

    def changed_readers(self) -> list[int] | None:
        return self.cleaned_data["players"] if "players" in self.changed_data else None


class GmPageForm(PageForm):
    gm_text = prose("The GM's part", PAGE_TEXT_LIMIT, rows=6, help_text="No player ever sees this.")


def page_form(data: Any, viewer: Viewer, page: Page) -> PageForm:
    return (GmPageForm if viewer.is_gm else PageForm)(data, viewer, page)


class ShareForm(forms.Form):
    audience = forms.ChoiceField(
        label="Who can read it",
        choices=[each for each in Page.Audience.choices if each[0] != Page.Audience.GM],
    )

    def __init__(self, data: Any, gm: Viewer, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["players"] = _players(gm)

    def clean(self) -> None:
        _require_a_player(self)

    def players(self) -> list[int] | None:
        given = self.cleaned_data
        return given["players"] if given["audience"] == Page.Audience.CHOSEN else None


class ShowForm(ShareForm):
    def __init__(self, data: Any, gm: Viewer, page: pages.ListedPage) -> None:
        super().__init__(data, gm)
        self.fields["audience"].label = "Show it to"
        self.fields["on_screens"] = forms.BooleanField(
            label="Put it on their screens now",
            required=False,
            initial=page.kind == Page.Kind.HANDOUT,
        )
