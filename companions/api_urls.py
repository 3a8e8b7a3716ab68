from django.urls import path

from companions import api

urlpatterns = [
    path("tables/", api.TablesView.as_view()),
    path("tables/watch/<str:key>/", api.WatchView.as_view()),
    path("tables/<str:code>/", api.TableView.as_view()),
    path("tables/<str:code>/taps/", api.TapsView.as_view()),
    path("tables/<str:code>/join/", api.JoinView.as_view()),
    path("tables/<str:code>/leave/", api.LeaveView.as_view()),
    path("tables/<str:code>/calculator/", api.CalculatorView.as_view()),
]
