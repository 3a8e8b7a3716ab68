from django.urls import path

from rules.offline import views

app_name = "offline"
urlpatterns = [
    path("site.webmanifest", views.manifest, name="manifest"),
    path("<slug:slug>/offline/", views.read, name="book"),
    path("<slug:slug>/offline/download/", views.download, name="download"),
]
