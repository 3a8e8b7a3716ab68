from django.urls import path

from play.api import matches, playtests

urlpatterns = [
    path("matches/<slug:id>/advance/", matches.AdvanceView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("matches/<slug:id>/", matches.MatchView.as_view()),
    path("matches/<slug:id>/branch/", matches.BranchView.as_view()),
    path("matches/<slug:id>/share/", matches.ShareView.as_view()),
    path("matches/<slug:id>/log/", matches.LogView.as_view()),
    path("playtests/", playtests.PlaytestsView.as_view()),
    path("playtests/<slug:id>/", playtests.PlaytestView.as_view()),
]
