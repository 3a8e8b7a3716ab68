from django.urls import path

from rules.cards import views

urlpatterns = [
    path("", views.browser, name="cards"),
    path("help/", views.syntax, name="card-syntax"),
    path("<str:code>/", views.card_page, name="card"),
]
