from django.urls import include, path

from rules.reference import offline, preferences, views
from rules.search import views as search

app_name = "rules"
urlpatterns = [
    path("", views.front, name="front"),
    path("search/", search.results, name="search"),
    path("search/suggestions/", search.suggestions, name="suggestions"),
    path("credits/", views.credits_page, name="credits"),
    path("settings/", preferences.preferences, name="settings"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("offline.html", offline.no_signal, name="offline"),
    path("<slug:slug>/", views.home, name="game"),
    path("<slug:slug>/rules/", views.rulebook, name="rulebook"),
    path("<slug:slug>/rules/<str:rule_id>/", views.rule_page, name="rule"),
    path("<slug:slug>/glossary/", views.glossary, name="glossary"),
    path("<slug:slug>/reference/", views.quick_reference, name="reference"),
    path("<slug:slug>/turn/", views.turn, name="turn"),
    path("<slug:slug>/cards/", include("rules.cards.urls")),
]
