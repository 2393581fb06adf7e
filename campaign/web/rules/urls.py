from django.urls import path

from campaign.web.rules import house_rules, own_words, sharing, views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/change/", views.change, name="change_rules"),
    path("rules/tables/<slug:key>/", house_rules.table, name="rule_table"),
    path("rules/tables/<slug:key>/row/", house_rules.row, name="rule_row"),
    path("rules/tables/<slug:key>/paste/", house_rules.paste, name="paste_rows"),
    path("rules/tables/<slug:key>/reset/", house_rules.reset, name="reset_rows"),
    path("rules/notes/<slug:key>/", house_rules.note, name="rule_note"),
    path("rules/sentences/", own_words.sentences, name="rule_sentences"),
    path("rules/sentences/reword/", own_words.sentence, name="rule_sentence"),
    path("rules/book/", own_words.book, name="rule_book"),
    path("rules/download/", sharing.download, name="download_rules"),
    path("rules/upload/", sharing.upload, name="upload_rules"),
]
