"""Making a guest: an account with a name, one campaign, and no password."""

import re
from datetime import timedelta
from unicodedata import normalize

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.models import Campaign, User
from campaign.models.users import USERNAME_LIMIT, fold
from campaign.play import keys, people
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused

_SECOND_CLICK_WITHIN = timedelta(minutes=10)
_MOST_NAMESAKES = 999


def admit(campaign: Campaign, name: str, *, time_zone: str = "UTC", key: str = "") -> Viewer:
    """A new guest, as a member. `key` must be a secret: sent again, it gives the same guest."""
    wanted = username_for(name)
    with transaction.atomic():
        # Two clicks, or two people of one name, take turns.
        Campaign.objects.select_for_update().get(id=campaign.id)
        stored_key = keys.digest([key, wanted]) if key else ""
        guest = _made_with(stored_key, campaign)
        if guest is None:
            if campaign.memberships.filter(user__folded_name=fold(wanted)).exists():
                raise Refused(
                    f"Someone in this campaign is called {wanted} already. If that is you, log in "
                    "or ask your GM for a sign-in link. If not, add an initial.",
                    "name",
                )
            guest = User(
                is_guest=True,
                only_campaign=campaign.id,
                time_zone=time_zone,
                sign_up_key=stored_key,
            )
            guest.set_unusable_password()
            _save_under_a_free_name(guest, wanted)
        return people.add_member(guest, campaign)


def username_for(name: str) -> str:
    """A name as people write it, in the characters that a login and an @mention take."""
    words = re.findall(r"[\w.+-]+", re.sub("['’]", "", normalize("NFKC", name)))
    if not any(character.isalnum() for word in words for character in word):
        raise Refused("A name needs a letter or a digit.", "name")
    return "_".join(words)[:USERNAME_LIMIT]


def _made_with(stored_key: str, campaign: Campaign) -> User | None:
    lately = timezone.now() - _SECOND_CLICK_WITHIN
    guests = User.objects.filter(is_guest=True, only_campaign=campaign.id, date_joined__gt=lately)
    return guests.filter(sign_up_key=stored_key).first() if stored_key else None


def _save_under_a_free_name(guest: User, wanted: str) -> None:
    """Another group on the site may have a Sam. This one is then Sam2."""
    stem = wanted[: USERNAME_LIMIT - len(str(_MOST_NAMESAKES))]
    alike = User.objects.filter(folded_name__startswith=fold(stem))
    taken = set(alike.values_list("folded_name", flat=True))
    for name in (wanted, *(f"{stem}{number}" for number in range(2, _MOST_NAMESAKES + 1))):
        if fold(name) not in taken:
            guest.username = name
            try:
                with transaction.atomic():
                    return guest.save()
            except IntegrityError:
                continue
    raise Refused("Too many people here have that name. Add an initial.", "name")
