from django.urls import include, path

urlpatterns = [
    path("games/", include("rules.cards.api_urls")),
]
