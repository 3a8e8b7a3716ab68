from django.urls import path

from play.pages import matches, playtests, starting, watching

app_name = "play"
urlpatterns = [
    path("", starting.home, name="home"),
    path("guide/<slug:slug>/", starting.guided, name="guide"),
    path("deck/<str:deck_id>/", starting.deck_buttons, name="deck-buttons"),
    path("watch/<slug:slug>/<str:scenario_id>/", watching.watch, name="watch"),
    path("watch/<slug:slug>/<str:scenario_id>/card/", watching.card, name="watch-card"),
    path("tests/new/", playtests.new, name="new-playtest"),
    path("tests/<slug:test_id>/", playtests.results, name="playtest"),
    path("tests/<slug:test_id>/delete/", playtests.delete, name="delete-playtest"),
    path("<slug:match_id>/", matches.board, name="match"),
    path("<slug:match_id>/card/", matches.card, name="card"),
    path("<slug:match_id>/log/", matches.whole_log, name="log"),
    path("<slug:match_id>/share/", matches.share, name="share"),
    path("<slug:match_id>/again/", matches.again, name="again"),
    path("<slug:match_id>/delete/", matches.delete, name="delete"),
]
