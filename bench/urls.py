"""The site, and the baseline: a fixed string for a logged-in user, through the same middleware."""

from django.http import HttpResponse
from django.urls import path

from campaign.config import urls

urlpatterns = [path("baseline/", lambda request: HttpResponse("baseline")), *urls.urlpatterns]
