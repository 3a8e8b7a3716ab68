from django.urls import include, path

from rules.reference import api
from rules.search.api import EverythingView, SearchView

urlpatterns = [
    path("search/", EverythingView.as_view()),
    path("rules/search/", SearchView.as_view()),
    path("games/<slug:game>/rules/", api.RulesView.as_view()),
    path("games/<slug:game>/rules/<str:rule_id>/", api.RuleView.as_view()),
    path("games/<slug:game>/glossary/", api.GlossaryView.as_view()),
    path("games/", include("rules.cards.api_urls")),
]
