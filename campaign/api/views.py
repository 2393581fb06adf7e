"""The page on which people make and revoke their tokens."""

from uuid import UUID

from django import forms
from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from campaign.models import ApiToken, User
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import form_page, go_to, posted
from mechanics.fields import NAME_LIMIT

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=NAME_LIMIT)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # This also keeps a reloaded page from making a second token.
        if self.user.api_tokens.filter(name=name).exists():
            raise forms.ValidationError("You already have a token of that name.")
        if self.user.api_tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You can have {MOST_TOKENS} tokens. Revoke one first.")
        return name


def tokens(request: Request) -> HttpResponse:
    form, secret = TokenForm(posted(request), request.user), ""
    # No redirect follows, since that would mean keeping the secret in a session or a cookie.
    if form.is_valid():
        secret = ApiToken.objects.issue(request.user, form.cleaned_data["name"])
        form = TokenForm(None, request.user)
    held = request.user.api_tokens.values("id", "name", "created_at", "used_at")
    return form_page(request, "api/tokens.html", form, tokens=held, secret=secret)


@require_POST
def revoke(request: Request, token_id: UUID) -> HttpResponse:
    revoked, _ = request.user.api_tokens.filter(id=token_id).delete()
    return go_to(request, "The token is revoked." if revoked else "", "tokens")
