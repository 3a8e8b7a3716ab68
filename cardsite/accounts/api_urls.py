from django.urls import path

from cardsite.accounts import api

urlpatterns = [
    path("guests/", api.GuestsView.as_view()),
    path("account/", api.AccountView.as_view()),
    path("account/download/", api.DownloadView.as_view()),
    path("account/delete/", api.DeletionView.as_view()),
]
