from django.urls import path

from events import api

urlpatterns = [
    path("events/", api.EventsView.as_view()),
    path("events/import/", api.ImportView.as_view()),
    path("events/join/", api.JoinView.as_view()),
    path("events/place/", api.PlaceView.as_view()),
    path("events/<slug:event_id>/", api.EventView.as_view()),
    path("events/<slug:event_id>/rounds/", api.RoundsView.as_view()),
    path("events/<slug:event_id>/results/", api.ResultsView.as_view()),
    path("events/<slug:event_id>/actions/", api.ActionsView.as_view()),
    path("events/<slug:event_id>/players/", api.PlayersView.as_view()),
    path("events/<slug:event_id>/players/<int:number>/", api.PlayerView.as_view()),
    path("events/<slug:event_id>/table/", api.TableView.as_view()),
    path("events/<slug:event_id>/match/", api.MatchView.as_view()),
    path("events/<slug:event_id>/league/", api.LeagueView.as_view()),
    path("events/<slug:event_id>/export/", api.ExportView.as_view()),
    path("events/<slug:event_id>/restore/", api.RestoreView.as_view()),
]
