from django.urls import path

from cardsite.accounts import data_views, views
from cardsite.accounts.stale_pages import needs_no_user

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("sign-up/", needs_no_user(views.sign_up), name="sign-up"),
    path("sign-in/", needs_no_user(views.SignIn.as_view()), name="sign-in"),
    path("sign-out/", needs_no_user(views.SignOut.as_view()), name="sign-out"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("email/", views.ChangeEmail.as_view(), name="email"),
    path("download/", data_views.download, name="download"),
    path("delete/", data_views.delete, name="delete"),
    path("reset/", needs_no_user(views.ResetPassword.as_view()), name="reset"),
    path("reset/<uidb64>/<token>/", views.ChoosePassword.as_view(), name="reset-confirm"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
