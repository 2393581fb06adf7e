from django.urls import include, path

# Routes are tried in order, so those of the pages that every action reloads come first.
of_a_campaign = [
    path("", include("campaign.pages.party.urls")),
    path("", include("campaign.pages.screen.urls")),
    path("", include("campaign.pages.history.urls")),
    path("", include("campaign.pages.sheet.urls")),
    path("", include("campaign.pages.actions.urls")),
    path("", include("campaign.pages.bonds.urls")),
    path("", include("campaign.pages.calendar.urls")),
    path("", include("campaign.pages.chronicle.urls")),
    path("", include("campaign.pages.dice.urls")),
    path("", include("campaign.pages.digest.urls")),
    path("", include("campaign.pages.downtime.urls")),
    path("", include("campaign.pages.events.urls")),
    path("", include("campaign.pages.forecast.urls")),
    path("", include("campaign.pages.new_character.urls")),
    path("", include("campaign.pages.people.urls")),
    path("", include("campaign.pages.plan.urls")),
    path("", include("campaign.pages.rules.urls")),
    path("", include("campaign.pages.safety.urls")),
    path("", include("campaign.pages.settings.urls")),
    path("", include("campaign.pages.undo.urls")),
    path("", include("campaign.pages.world.urls")),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
    path("", include("campaign.pages.home.urls")),
    path("", include("campaign.pages.frame.urls")),
    path("", include("campaign.pages.dates.urls")),
    path("", include("campaign.pages.game_editor.urls")),
    path("", include("campaign.pages.inbox.urls")),
    path("", include("campaign.pages.new_campaign.urls")),
    path("", include("campaign.pages.pictures.urls")),
]
