from django.urls import path

from campaign.notices.mail import views

urlpatterns = [path("unsubscribe/<uuid:mailbox_id>/", views.unsubscribe, name="unsubscribe")]
