from django.urls import path

from campaigns import api

urlpatterns = [
    path("campaigns/", api.CampaignsView.as_view()),
    path("campaigns/import/", api.ImportView.as_view()),
    path("campaigns/join/", api.JoinView.as_view()),
    path("campaigns/<str:id>/", api.CampaignView.as_view()),
    path("campaigns/<str:id>/entries/", api.EntriesView.as_view()),
    path("campaigns/<str:id>/export/", api.ExportView.as_view()),
    path("campaigns/<str:id>/restore/", api.RestoreView.as_view()),
    path("campaigns/<str:id>/links/", api.LinksView.as_view()),
    path("campaigns/<str:id>/links/<str:role>/", api.LinkView.as_view()),
    path("campaigns/<str:id>/matches/", api.MatchesView.as_view()),
]
