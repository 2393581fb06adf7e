from django.urls import path

from campaign.web.screen import line, pins, scratch_pad, skills, views

urlpatterns = [
    path("screen/", views.screen, name="screen"),
    path("screen/line/", line.send, name="send_line"),
    path("screen/line/preview/", line.preview, name="preview_line"),
    path("screen/pins/<uuid:page_id>/", pins.pin, name="pin_page"),
    path("screen/pins/<uuid:page_id>/remove/", pins.unpin, name="unpin_page"),
    path("screen/skills/", skills.compare, name="compare_skills"),
    path("screen/time/", views.step, name="step"),
    path("screen/scratch-pad/", scratch_pad.save, name="scratch_pad"),
]
