from django.urls import path

from campaign.web.forecast import views

urlpatterns = [path("plan/forecast/", views.forecast, name="forecast")]
