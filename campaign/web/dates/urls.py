from django.urls import include, path

from campaign.web.dates import feeds, views

of_a_campaign = [
    path("settings/next-session/", views.next_session, name="next_session"),
    path("dates/", views.dates, name="dates"),
    path("dates/answer/", views.answer, name="answer_date"),
    path("dates/answers/<uuid:member_id>/settle/", views.settle, name="settle_answer"),
    path("dates/next.ics", feeds.next_date_file, name="next_date_file"),
    path("dates/feed/renew/", feeds.renew, name="renew_feed"),
    path("dates/feed/revoke/", feeds.revoke, name="revoke_feed"),
    path("dates/<slug:day>/skip/", views.skip, name="skip_date"),
    path("dates/<slug:day>/move/", views.move, name="move_date"),
    path("dates/<slug:day>/put-back/", views.put_back, name="put_date_back"),
]

urlpatterns = [
    path("calendar/<slug:token>.ics", feeds.feed, name="feed"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
]
