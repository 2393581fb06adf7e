from django.urls import path

from campaign.web.screen import line, scratch_pad, skills, views

urlpatterns = [
    path("screen/", views.screen, name="screen"),
    path("screen/line/", line.send, name="send_line"),
    path("screen/line/preview/", line.preview, name="preview_line"),
    path("screen/skills/", skills.compare, name="compare_skills"),
    path("screen/time/", views.step, name="step"),
    path("screen/scratch-pad/", scratch_pad.save, name="scratch_pad"),
]
