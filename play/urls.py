from django.urls import path

from play.pages import matches, playtests, starting, watching

app_name = "play"
urlpatterns = [
    path("", starting.home, name="home"),
    path("guide/<slug:slug>/", starting.guided),
    path("deck/<str:deck_id>/", starting.deck_buttons),
    path("watch/<slug:slug>/<str:scenario_id>/", watching.watch),
    path("watch/<slug:slug>/<str:scenario_id>/card/", watching.card),
    path("tests/new/", playtests.new),
    path("tests/<slug:test_id>/", playtests.results),
    path("tests/<slug:test_id>/delete/", playtests.delete),
    path("<slug:match_id>/", matches.board),
    path("<slug:match_id>/card/", matches.card),
    path("<slug:match_id>/log/", matches.whole_log),
    path("<slug:match_id>/share/", matches.share),
    path("<slug:match_id>/again/", matches.again),
    path("<slug:match_id>/delete/", matches.delete),
]
