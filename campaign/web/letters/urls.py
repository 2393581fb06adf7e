from django.urls import path

from campaign.web.letters import views

urlpatterns = [
    path("bonds/<uuid:bond_id>/letter/", views.write, name="write_letter"),
    path("letters/<uuid:letter_id>/", views.change, name="change_letter"),
    path("letters/<uuid:letter_id>/throw-away/", views.throw_away, name="throw_letter_away"),
    path("events/<uuid:event_id>/write-back/", views.reply, name="reply_to_letter"),
]
