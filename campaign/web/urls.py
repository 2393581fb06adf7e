from django.urls import include, path

# Routes are tried in order, so those of the pages that every action reloads come first.
of_a_campaign = [
    path("", include("campaign.web.party.urls")),
    path("", include("campaign.web.screen.urls")),
    path("", include("campaign.web.history.urls")),
    path("", include("campaign.web.sheet.urls")),
    path("", include("campaign.web.actions.urls")),
    path("", include("campaign.web.adventures.urls")),
    path("", include("campaign.web.bonds.urls")),
    path("", include("campaign.web.calendar.urls")),
    path("", include("campaign.web.chronicle.urls")),
    path("", include("campaign.web.clues.urls")),
    path("", include("campaign.web.dice.urls")),
    path("", include("campaign.web.digest.urls")),
    path("", include("campaign.web.downtime.urls")),
    path("", include("campaign.web.events.urls")),
    path("", include("campaign.web.forecast.urls")),
    path("", include("campaign.web.letters.urls")),
    path("", include("campaign.web.new_character.urls")),
    path("", include("campaign.web.people.urls")),
    path("", include("campaign.web.plan.urls")),
    path("", include("campaign.web.rules.urls")),
    path("", include("campaign.web.safety.urls")),
    path("", include("campaign.web.settings.urls")),
    path("", include("campaign.web.undo.urls")),
    path("", include("campaign.web.world.urls")),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
    path("book/<str:token>/", include("campaign.web.chronicle.public_urls")),
    path("", include("campaign.web.home.urls")),
    path("", include("campaign.web.frame.urls")),
    path("", include("campaign.web.dates.urls")),
    path("", include("campaign.web.deleted.urls")),
    path("", include("campaign.web.game_editor.urls")),
    path("", include("campaign.web.inbox.urls")),
    path("", include("campaign.web.new_campaign.urls")),
    path("", include("campaign.web.phone.urls")),
    path("", include("campaign.web.owner.urls")),
    path("", include("campaign.web.pictures.urls")),
]
