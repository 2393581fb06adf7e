from django.urls import path

from campaign.web.bonds import views

_BOND = "characters/<uuid:character_id>/bonds/<uuid:bond_id>"

urlpatterns = [
    path("bonds/", views.bond_map, name="bond_map"),
    path("bonds/link/", views.link_all, name="link_all_bonds"),
    path(f"{_BOND}/link/", views.link, name="link_bond"),
    path(f"{_BOND}/link-by-name/", views.link_by_name, name="link_bond_by_name"),
    path("pages/<uuid:page_id>/fate/", views.mark_fate, name="mark_fate"),
]
