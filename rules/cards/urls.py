from django.urls import path

from rules.cards import entering, views
from rules.languages.views import choose

urlpatterns = [
    path("", views.browser, name="cards"),
    path("help/", views.syntax, name="card-syntax"),
    path("language/", choose, name="card-language"),
    path("<str:code>/", views.card_page, name="card"),
    path("<str:code>/enter/", entering.enter_card, name="enter-card"),
    path("<str:code>/look-up/", views.ask_service, name="look-up-card"),
]
