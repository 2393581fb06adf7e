from django.urls import include, path

from campaign.exchange import views

of_a_campaign = [
    path("export/", views.export, name="export"),
    path("timeline.md", views.timeline_markdown, name="timeline_markdown"),
    path("timeline.csv", views.timeline_csv, name="timeline_csv"),
    path("characters/import/", views.import_characters, name="import_characters"),
    path("characters/template.csv", views.character_template, name="character_template"),
]

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
]
