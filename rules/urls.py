from django.urls import include, path

app_name = "rules"
urlpatterns = [
    path("<slug:slug>/cards/", include("rules.cards.urls")),
]
