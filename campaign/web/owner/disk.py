"""What each account's campaigns take, and may take."""

import shutil
from collections import Counter

from django.conf import settings
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.models import Allowance, User
from campaign.serving.database import sqlite_file
from campaign.store import allowances
from campaign.web.owner.forms import AllowanceForm
from campaign.web.shared.http.guards import Request, owner_view
from campaign.web.shared.http.heavy import heavy
from campaign.web.shared.http.responses import form_page, go_to


@require_safe
@owner_view
@heavy
def disk_use(request: Request) -> HttpResponse:
    sizes = allowances.bytes_by_owner(allowances.counted())
    campaigns = Counter(allowances.counted().values_list("creator", flat=True))
    changed = {each.user_id: each for each in Allowance.objects.all()}
    users = User.objects.filter(is_guest=False).order_by("folded_name")
    accounts = [
        {
            "id": user.id,
            "name": user.username,
            "size": sizes[user.id],
            "campaigns": campaigns[user.id],
            "allowance": None if user.is_superuser else changed.get(user.id, Allowance()),
        }
        for user in sorted(users, key=lambda user: -sizes[user.id])
    ]
    free = shutil.disk_usage(settings.DATA_DIR).free if sqlite_file() else None
    return render(request, "owner/disk.html", {"accounts": accounts, "free": free})


@owner_view
def allowance(request: Request, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, id=user_id, is_superuser=False)
    form = AllowanceForm(request, model_to_dict(allowances.of(user)))
    if form.is_valid():
        Allowance.objects.update_or_create(user=user, defaults=form.values())
        return go_to(request, "Saved.", "disk_use")
    title = f"The allowance of {user.username}"
    lead = "Past it, new campaigns and the GMs' uploads are refused. Play always goes on."
    return form_page(request, "form.html", form, title=title, lead=lead, button="Save")
