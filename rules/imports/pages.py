"""The admin's pages for importing cards and packs, for an owner without a terminal."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header

from cardsite import limits
from games.data import DataError
from rules.imports import card_sheets
from rules.imports.cards import CARD_FILES, import_cards
from rules.imports.files import File, Wanted, files_at, files_in
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import example_folder, import_pack
from rules.library import all_games, get_game


class _Files(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(each, initial) for each in data or [None]]


class CardsForm(forms.Form):
    game = forms.ChoiceField(
        choices=lambda: [("", "Choose…"), *((s, game.name) for s, game in all_games().items())]
    )
    uploads = _FilesField(
        label="Files",
        widget=_Files({"accept": ".csv,.tsv,.txt,.json,.zip"}),
        help_text=f"CSV, JSON, or a zip of them: at most {limits.REQUEST_BYTES // limits.MB} MB in "
        "all. Zip a whole catalogue.",
    )
    date = forms.DateField(
        required=False,
        label="Catalogue's date",
        widget=forms.DateInput({"type": "date"}),
        help_text="Optional. A ban's message cites it.",
    )


class PackForm(forms.Form):
    uploads = _FilesField(
        label="Pack",
        widget=_Files({"accept": ".zip,.toml,.md,.csv"}),
        help_text=f"The pack's folder as a zip: at most {limits.PACK_BYTES // limits.MB} MB.",
    )


def urls(site: admin.AdminSite) -> list[URLPattern]:
    guarded = site.admin_view
    return [
        path("import/cards/", guarded(cards_page), name="import-cards"),
        path("import/cards/<slug:slug>.csv", guarded(card_template), name="card-template"),
        path("import/pack/", guarded(pack_page), name="import-pack"),
        path("import/pack/example.zip", guarded(example_pack), name="example-pack"),
    ]


def cards_page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("rules.change_card"):
        raise PermissionDenied
    is_sent, error = request.method == "POST", None
    form = CardsForm(request.POST, request.FILES) if is_sent else CardsForm(initial=request.GET)
    if form.is_valid():
        game = get_game(form.cleaned_data["game"])
        try:
            report = import_cards(game, _uploads(form, CARD_FILES), form.cleaned_data["date"])
        except DataError as refusal:
            error = refusal
        else:
            _tell(request, report, f"{game.url}cards/", "See them on the site")
            cards = reverse("admin:rules_card_changelist")
            return redirect(f"{cards}?game__slug__exact={game.slug}&origin__exact=imported")
    return _page(request, "cards", "Import cards", form, error)


def pack_page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perms(("rules.add_game", "rules.change_game")):
        raise PermissionDenied
    is_sent, error = request.method == "POST", None
    form = PackForm(request.POST, request.FILES) if is_sent else PackForm()
    if form.is_valid():
        try:
            game, report = import_pack(_uploads(form, PACK_FILES))
        except DataError as refusal:
            error = refusal
        else:
            _tell(request, report, f"/{game.slug}/", "Open it on the site")
            return redirect("admin:rules_game_changelist")
    return _page(request, "pack", "Import a game pack", form, error)


def card_template(request: HttpRequest, slug: str) -> HttpResponse:
    # Without the byte-order mark, Excel would not read the file as UTF-8.
    data = card_sheets.template(get_game(slug).spec).encode("utf-8-sig")
    return _attachment(f"{slug}-cards.csv", data, "text/csv; charset=utf-8")


def example_pack(request: HttpRequest) -> HttpResponse:
    folder, data = example_folder(), io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files_at(folder, PACK_FILES):
            archive.writestr(f"{folder.name}/{file.name}", file.load())
    return _attachment(f"{folder.name}.zip", data.getvalue(), "application/zip")


def _attachment(name: str, data: bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type=content_type, headers=headers)


def _uploads(form: forms.Form, wanted: Wanted) -> Iterator[File]:
    for upload in form.cleaned_data["uploads"]:
        yield from files_in(upload.name, upload.read(), wanted)


def _tell(request: HttpRequest, report: list[str], url: str, link: str) -> None:
    *notes, summary = report
    messages.success(request, format_html('{} <a href="{}">{}</a>.', summary, url, link))
    for note in notes[:5]:  # messages travel in a cookie
        messages.warning(request, note[:300])


def _page(
    request: HttpRequest, name: str, title: str, form: forms.Form, error: DataError | None
) -> HttpResponse:
    context = {
        **admin.site.each_context(request),
        "title": title,
        "form": form,
        "games": list(all_games().values()),
        "cells": error if isinstance(error, card_sheets.CellErrors) else None,
        "problems": str(error).splitlines() if error else (),
    }
    status = 422 if form.is_bound else 200
    return render(request, f"admin/imports/{name}.html", context, status=status)
