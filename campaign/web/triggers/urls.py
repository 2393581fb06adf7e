from django.urls import path

from campaign.web.triggers import views

urlpatterns = [
    path("disorders/<uuid:disorder_id>/trigger/", views.edit, name="trigger"),
    path("disorders/<uuid:disorder_id>/came-up/", views.came_up, name="came_up"),
]
