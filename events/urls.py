from django.urls import path

from events.views import acting, following, managing, players

app_name = "events"
urlpatterns = [
    path("", managing.index, name="index"),
    path("new/<slug:game>/", managing.new, name="new"),
    path("import/", managing.upload, name="import"),
    path("join/<slug:join_key>/", players.join, name="join"),
    path("place/<slug:place_key>/", players.place, name="place"),
    path("screen/<slug:screen_key>/", following.screen, name="screen"),
    path("<slug:event_id>/", following.event, name="event"),
    path("<slug:event_id>/standings/", following.standings, name="standings"),
    path("<slug:event_id>/rounds/", following.rounds, name="rounds"),
    path("<slug:event_id>/history/", following.log, name="history"),
    path("<slug:event_id>/players/", players.players, name="players"),
    path("<slug:event_id>/players/add/", players.add, name="add"),
    path("<slug:event_id>/players/<int:number>/", players.player, name="player"),
    path("<slug:event_id>/lists/", players.lists, name="lists"),
    path("<slug:event_id>/pair/", acting.pair, name="pair"),
    path("<slug:event_id>/result/", acting.result, name="result"),
    path("<slug:event_id>/act/", acting.act, name="act"),
    path("<slug:event_id>/table/", acting.table, name="table"),
    path("<slug:event_id>/match/", acting.match, name="match"),
    path("<slug:event_id>/settings/", managing.settings, name="settings"),
    path("<slug:event_id>/league/", managing.league, name="league"),
    path("<slug:event_id>/export/", managing.export, name="export"),
    path("<slug:event_id>/delete/", managing.delete, name="delete"),
    path("<slug:event_id>/restore/", managing.restore, name="restore"),
]
