from django.urls import path

from companions import views

app_name = "companions"
urlpatterns = [
    path("watch/<str:key>/", views.watch, name="watch"),
    path("", views.index, name="index"),
    path("<str:code>/", views.table, name="table"),
    path("<str:code>/tap/", views.tap, name="tap"),
    path("<str:code>/leave/", views.leave, name="leave"),
    path("<str:code>/calculator/", views.calculator, name="calculator"),
]
