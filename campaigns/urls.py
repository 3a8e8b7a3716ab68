from django.urls import include, path

from campaigns.views import board, hosting, managing, starting, tapping, writing
from campaigns.views.removal import telling_the_removed

app_name = "campaigns"

one = [
    path("", board.page, name="campaign"),
    path("tap/", tapping.tap, name="tap"),
    path("tap/confirm/", tapping.confirm, name="confirm"),
    path("record/<slug:kind>/", writing.record, name="record"),
    path("entries/<int:entry_id>/", writing.correct, name="entry"),
    path("play/", writing.play, name="play"),
    path("matches/<slug:match_id>/", writing.offer, name="offer"),
    path("table/", hosting.open_table, name="table"),
    path("table/result/", hosting.table_result, name="table-result"),
    path("share/", managing.share, name="share"),
    path("share/change/", managing.change_sharing, name="change-sharing"),
    path("leave/", managing.leave, name="leave"),
    path("rename/", managing.rename, name="rename"),
    path("delete/", managing.set_deleted, {"deleted": True}, name="delete"),
    path("restore/", managing.set_deleted, {"deleted": False}, name="restore"),
    path("export/", managing.export, name="export"),
]
for route in one:
    route.callback = telling_the_removed(route.callback)

urlpatterns = [
    path("", starting.index, name="index"),
    path("new/<slug:game_slug>/<slug:slug>/", starting.new, name="new"),
    path("import/", starting.import_file, name="import"),
    path("join/<slug:key>/", starting.join, name="join"),
    path("<slug:campaign_id>/", include(one)),
]
