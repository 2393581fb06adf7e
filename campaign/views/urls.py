from django.urls import path

from campaign.views import chrome

urlpatterns = [path("poll/", chrome.poll, name="poll")]
