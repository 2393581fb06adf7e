from django.urls import path

from campaign.web.phone import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # A service worker looks after only the addresses beside and below its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("push/key/", views.push_key, name="push_key"),
    path("push/on/", views.subscribe, name="push_on"),
    path("push/off/", views.unsubscribe, name="push_off"),
    path("push/tab/", views.note_tab, name="note_tab"),
]
