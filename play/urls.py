from django.urls import path

from play.coach import pages as coach
from play.friends import joining
from play.friends import pages as friends
from play.pages import matches, playtests, starting, watching

app_name = "play"
urlpatterns = [
    path("<slug:match_id>/poll/", friends.poll, name="poll"),  # first, as it is asked most
    path("", starting.home, name="home"),
    path("guide/<slug:slug>/", starting.guided, name="guide"),
    path("deck/<str:deck_id>/", starting.deck_buttons, name="deck-buttons"),
    path("watch/<slug:slug>/<str:scenario_id>/", watching.watch, name="watch"),
    path("watch/<slug:slug>/<str:scenario_id>/card/", watching.card, name="watch-card"),
    path("tests/new/", playtests.new, name="new-playtest"),
    path("tests/<slug:test_id>/", playtests.results, name="playtest"),
    path("tests/<slug:test_id>/delete/", playtests.delete, name="delete-playtest"),
    path("join/<slug:key>/", joining.join, name="join"),
    path("<slug:match_id>/", matches.board, name="match"),
    path("<slug:match_id>/card/", matches.card, name="card"),
    path("<slug:match_id>/log/", matches.whole_log, name="log"),
    path("<slug:match_id>/share/", matches.share, name="share"),
    path("<slug:match_id>/again/", matches.again, name="again"),
    path("<slug:match_id>/invites/", joining.invites, name="invites"),
    path("<slug:match_id>/concede/", friends.concede, name="concede"),
    path("<slug:match_id>/take-back/", friends.take_back, name="take-back"),
    path("<slug:match_id>/rematch/", friends.rematch, name="rematch"),
    path("<slug:match_id>/reply/", friends.reply, name="reply"),
    path("<slug:match_id>/hint/", coach.hint, name="hint"),
    path("<slug:match_id>/review/", coach.review, name="review"),
    path("<slug:match_id>/delete/", matches.delete, name="delete"),
]
