from django.urls import path

from campaign.web.forecast import views

urlpatterns = [
    path("plan/forecast/", views.forecast, name="forecast"),
    path("plan/adventures/<uuid:adventure_id>/forecast/", views.forecast, name="forecast_of"),
]
