from django.urls import path

from rules.cards import api

urlpatterns = [
    path("", api.GamesView.as_view()),
    path("<slug:game>/cards/", api.CardsView.as_view()),
    path("<slug:game>/cards/<str:code>/", api.CardView.as_view()),
]
