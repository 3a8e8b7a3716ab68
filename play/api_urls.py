from django.urls import path

from play.api import friends, matches, playtests
from play.coach import api as coach

urlpatterns = [
    path("matches/<slug:id>/advance/", matches.AdvanceView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("matches/join/", friends.JoinView.as_view()),
    path("matches/<slug:id>/", matches.MatchView.as_view()),
    path("matches/<slug:id>/branch/", matches.BranchView.as_view()),
    path("matches/<slug:id>/share/", matches.ShareView.as_view()),
    path("matches/<slug:id>/log/", matches.LogView.as_view()),
    path("matches/<slug:id>/concede/", friends.ConcedeView.as_view()),
    path("matches/<slug:id>/take-back/", friends.TakeBackView.as_view()),
    path("matches/<slug:id>/rematch/", friends.RematchView.as_view()),
    path("matches/<slug:id>/reply/", friends.ReplyView.as_view()),
    path("matches/<slug:id>/invites/<int:seat>/", friends.InviteView.as_view()),
    path("matches/<slug:id>/hint/", coach.HintView.as_view()),
    path("matches/<slug:id>/review/", coach.ReviewView.as_view()),
    path("playtests/", playtests.PlaytestsView.as_view()),
    path("playtests/<slug:id>/", playtests.PlaytestView.as_view()),
]
