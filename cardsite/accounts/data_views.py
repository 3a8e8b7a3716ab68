"""Pages on which users take their data away, or have it deleted."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardsite.accounts import guests, personal_data, rates
from cardsite.accounts.forms import DeletionForm


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    user = guests.viewer(request)
    if user is None:
        return _nothing_kept(request)
    rates.spend(request, "download")
    return personal_data.download(user)


@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    user = guests.viewer(request)
    if user is None:
        return _nothing_kept(request)
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound and rates.try_password(request, form):
        personal_data.delete_account(user)
        logout(request)
        messages.success(request, "Your account is deleted, with all that you made.")
        return redirect("accounts:account")
    return render(request, "accounts/delete.html", {"form": form})


def _nothing_kept(request: HttpRequest) -> HttpResponse:
    messages.info(request, "The site keeps nothing for this browser. Sign in to reach your data.")
    return redirect("accounts:account")
