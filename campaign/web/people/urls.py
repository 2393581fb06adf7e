from django.urls import path

from campaign.web.people import codes, views

urlpatterns = [
    path("people/", views.roster, name="people"),
    path("people/<uuid:member_id>/promote/", views.promote, name="promote"),
    path("people/<uuid:member_id>/demote/", views.demote, name="demote"),
    path("people/<uuid:member_id>/make-owner/", views.make_owner, name="make_owner"),
    path("people/<uuid:member_id>/remove/", views.remove, name="remove_member"),
    path("people/<uuid:member_id>/view-as/", views.view_as, name="view_as"),
    path("characters/<uuid:character_id>/earlier-player/", views.identify, name="identify"),
    path("view-as/stop/", views.stop_viewing_as, name="stop_viewing_as"),
    path("people/<uuid:member_id>/sign-in-link/", codes.guest_link, name="guest_link"),
    path("invitations/now/", codes.invite_now, name="invite_now"),
    path("invitations/<uuid:invitation_id>/", codes.invitation_code, name="invitation_code"),
    path("invitations/", views.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/revoke/", views.revoke, name="revoke"),
]
