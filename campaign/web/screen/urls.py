from django.urls import path

from campaign.web.screen import scratch_pad, views

urlpatterns = [
    path("screen/", views.screen, name="screen"),
    path("screen/time/", views.step, name="step"),
    path("screen/scratch-pad/", scratch_pad.save, name="scratch_pad"),
]
