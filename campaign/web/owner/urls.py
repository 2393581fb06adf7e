from django.urls import path

from campaign.web.owner import backups, disk, views

urlpatterns = [
    path("site/", views.site, name="site"),
    path("site/address/", views.address, name="site_address"),
    path("site/mail/", views.mail, name="site_mail"),
    path("site/mail/test/", views.test_mail, name="site_test_mail"),
    path("site/backups/", backups.back_up_now, name="back_up_now"),
    path("site/backups/<slug:name>/", backups.download, name="download_backup"),
    path("site/disk/", disk.disk_use, name="disk_use"),
    path("site/disk/<int:user_id>/", disk.allowance, name="allowance"),
]
