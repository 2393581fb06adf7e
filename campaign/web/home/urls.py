from django.urls import path

from campaign.web.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("read/", views.mark_all_read, name="mark_all_read"),
]
