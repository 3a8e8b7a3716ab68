from django.urls import include, path

from campaigns.views import board, managing, starting, writing

app_name = "campaigns"

one = [
    path("", board.page),
    path("tap/", writing.tap),
    path("record/<slug:kind>/", writing.record),
    path("entries/<int:entry_id>/", writing.correct),
    path("play/", writing.play),
    path("matches/<slug:match_id>/", writing.offer),
    path("share/", managing.share, name="share"),
    path("share/change/", managing.change_sharing),
    path("leave/", managing.leave),
    path("rename/", managing.rename),
    path("delete/", managing.set_deleted, {"deleted": True}),
    path("restore/", managing.set_deleted, {"deleted": False}),
    path("export/", managing.export),
]

urlpatterns = [
    path("", starting.index, name="index"),
    path("new/<slug:game_slug>/<slug:slug>/", starting.new),
    path("import/", starting.import_file),
    path("join/<slug:key>/", starting.join),
    path("<slug:campaign_id>/", include(one)),
]
