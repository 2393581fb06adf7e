from django.urls import path

from campaign.web.rules import house_rules, sharing, views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/change/", views.change, name="change_rules"),
    path("rules/tables/<slug:key>/", house_rules.table, name="rule_table"),
    path("rules/tables/<slug:key>/row/", house_rules.row, name="rule_row"),
    path("rules/tables/<slug:key>/paste/", house_rules.paste, name="paste_rows"),
    path("rules/tables/<slug:key>/reset/", house_rules.reset, name="reset_rows"),
    path("rules/notes/<slug:key>/", house_rules.note, name="rule_note"),
    path("rules/download/", sharing.download, name="download_rules"),
    path("rules/upload/", sharing.upload, name="upload_rules"),
]
