from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm
from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from cardsite.accounts import guests, rates, stale_pages
from cardsite.accounts.forms import EmailForm, ResetForm, SignUpForm, TokenForm
from cardsite.accounts.models import ApiToken, User

_NEW_TOKEN = "new token"  # in the session, until the next page has shown it
_JUST_NOW = timedelta(minutes=5)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        key = ApiToken.issue(guests.author(request), form.cleaned_data["name"])
        request.session[_NEW_TOKEN] = key
        return redirect("accounts:account")
    user = guests.viewer(request)
    context = {
        "member": user if user and not user.is_guest else None,
        "has_data": user is not None,
        "tokens": user.tokens.order_by("-created") if user else [],
        "form": form,
        "key": request.session.pop(_NEW_TOKEN, None),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(ApiToken, pk=token_id, owner=request.user.pk).delete()
    messages.success(request, "The token no longer works.")
    return redirect("accounts:account")


def enter(request: HttpRequest, member: User) -> None:
    """Signs in, and brings along what this browser made as a guest."""
    _bring_along(request, member)
    _log_in(request, member)


def _log_in(request: HttpRequest, member: User) -> None:
    stale_pages.note_leaving(request)
    login(request, member)


def _bring_along(request: HttpRequest, member: User) -> None:
    guest = guests.viewer(request)
    if guest and guest.is_guest:
        guests.merge(guest, member)


def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    wanted = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(wanted, {request.get_host()}, request.is_secure()):
        wanted = ""
    if form.is_bound and (member := _new_member(request, form) or _just_made(request, form)):
        _log_in(request, member)
        messages.success(request, "Your account is ready, with everything that you made so far.")
        return HttpResponseRedirect(wanted or settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_up.html", {"form": form, "next": wanted})


def _new_member(request: HttpRequest, form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    rates.spend(request, "sign-up")
    member = form.save(commit=False)  # hashing is slow, so it comes before the lock
    try:
        with transaction.atomic():
            member.save()
            _bring_along(request, member)
    except IntegrityError:
        if not User.objects.filter(username=member.username).exists():
            raise
        form.add_error("username", member.unique_error_message(User, ["username"]))
        return None
    return member


def _just_made(request: HttpRequest, form: SignUpForm) -> User | None:
    """The account that this same form made a moment ago. Its answer may never have arrived, and
    the guest's things have moved to it."""
    name = User.normalize_username(form.data.get("username", "").strip())
    recent = User.objects.filter(username=name, date_joined__gt=timezone.now() - _JUST_NOW)
    if not form.has_error("username", "unique") or not recent.exists():
        return None
    rates.spend(request, "sign-in")
    member = authenticate(request, username=name, password=form.data.get("password1", ""))
    if member:
        _bring_along(request, member)
    return member


class ChecksPassword(FormView[Any]):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        return (
            self.form_valid(form) if rates.try_password(request, form) else self.form_invalid(form)
        )


class SignIn(ChecksPassword, auth_views.LoginView):
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        enter(self.request, form.get_user())
        return redirect(self.get_success_url())


class SignOut(auth_views.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        rotate_token(request)  # so that forms in other tabs don't write to a new guest
        return super().post(request, *args, **kwargs)


class AdminSignIn(SignIn):
    """The admin's own page, with the site's limit, and without losing what a guest made."""

    template_name = "admin/login.html"
    form_class = AdminAuthenticationForm
    next_page = "admin:index"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {"title": "Log in", "app_path": self.request.get_full_path()}
        page["username"] = self.request.user.get_username()
        return super().get_context_data(**kwargs) | admin.site.each_context(self.request) | page


class MembersOnly(UserPassesTestMixin):
    """A guest is sent to sign in, like a stranger."""

    request: HttpRequest

    def test_func(self) -> bool:
        user = guests.viewer(self.request)
        return user is not None and not user.is_guest

    def handle_no_permission(self) -> HttpResponseRedirect:
        return auth_views.redirect_to_login(self.request.get_full_path())


class ChangeEmail(MembersOnly, ChecksPassword):
    template_name = "accounts/email.html"

    def get_form(self, form_class: Any = None) -> EmailForm:
        user = guests.author(self.request)
        return EmailForm(user, **self.get_form_kwargs() | {"initial": {"email": user.email}})

    def form_valid(self, form: EmailForm) -> HttpResponse:
        form.user.email = form.cleaned_data["email"]
        form.user.save(update_fields=["email"])
        messages.success(
            self.request, f"Your address is {'saved' if form.user.email else 'removed'}."
        )
        return redirect("accounts:account")


class ChangePassword(
    MembersOnly, ChecksPassword, SuccessMessageMixin[Any], auth_views.PasswordChangeView
):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed."


class ResetPassword(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("accounts:sign-in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.EMAIL_HOST:
            return render(request, self.template_name)
        if request.method == "POST":
            rates.spend(request, "reset")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        sent = super().form_valid(form)
        if form.errors:
            return self.form_invalid(form)
        messages.success(
            self.request, "If an account has that address, a link is on its way to it."
        )
        return sent


class ChoosePassword(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "Your password is set. Sign in with it."
