"""The admin's pages for importing cards and packs, for an owner without a terminal."""

import io
import zipfile
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header

from cardsite import limits
from games.data import DataError
from rules.imports import card_sheets, uploads
from rules.imports.changes import Change
from rules.imports.files import files_at
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import example_folder
from rules.imports.uploads import Upload
from rules.library import all_games, get_game

_MOST_CHANGES_SHOWN = 100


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
        widget=_Files({"accept": ".csv,.tsv,.txt,.json,.gz,.zip"}),
        help_text="CSV, JSON, gzipped JSON, or a zip of them: at most "
        f"{limits.REQUEST_BYTES // limits.MB} MB in all.",
    )
    date = forms.DateField(
        required=False,
        label="Catalogue's date",
        widget=forms.DateInput({"type": "date"}),
        help_text="Optional: the day on which the files' bans were true. A ban's message cites it.",
    )
    blanks_erase = forms.BooleanField(
        required=False,
        label="Blank cells erase values",
        help_text="Otherwise a known card keeps its value, and only a cell with - erases it.",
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
        path("import/preview/<slug:upload_id>/", guarded(preview_page), name="import-preview"),
    ]


def cards_page(request: HttpRequest) -> HttpResponse:
    _check_permission(request, is_pack=False)
    is_sent = request.method == "POST"
    form = CardsForm(request.POST, request.FILES) if is_sent else CardsForm(initial=request.GET)
    return _upload_page(request, "cards", "Import cards", form)


def pack_page(request: HttpRequest) -> HttpResponse:
    _check_permission(request, is_pack=True)
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    return _upload_page(request, "pack", "Import a game pack", form)


def preview_page(request: HttpRequest, upload_id: str) -> HttpResponse:
    if (waiting := uploads.waiting(upload_id)) is None:
        messages.warning(request, "That upload was already imported or cancelled, or has expired.")
        return redirect("admin:rules_game_changelist")
    upload, preview = waiting
    _check_permission(request, upload.is_pack)
    problems: list[str] = []
    if "cancel" in request.POST:
        uploads.forget(upload_id)
        messages.info(request, "Nothing was imported.")
        return redirect("admin:import-pack" if upload.is_pack else "admin:import-cards")
    if request.method == "POST":
        try:
            slug, report = upload.run(may_replace="replace" in request.POST)
        except DataError as refusal:
            problems = str(refusal).splitlines()
        else:
            uploads.forget(upload_id)
            return _imported(request, upload, slug, report[-1:])  # the preview gave the notes
    changed = sorted((c for c in preview.changes if c.differences), key=_overwrites_first)
    new = [change for change in preview.changes if not change.differences]
    context = {
        **admin.site.each_context(request),
        "title": "Check what will change",
        "file_names": [name for name, _ in upload.files],
        "game": all_games().get(upload.options.game),
        "preview": preview,
        "problems": problems,
        "overwritten": sum(change.replaces_original for change in changed),
        "changed": _first_few(changed),
        "new": _first_few(new),
    }
    return render(request, "admin/imports/preview.html", context, status=422 if problems else 200)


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


def _check_permission(request: HttpRequest, is_pack: bool) -> None:
    needed = ("rules.add_game", "rules.change_game") if is_pack else ("rules.change_card",)
    if not request.user.has_perms(needed):
        raise PermissionDenied


def _upload_page(request: HttpRequest, name: str, title: str, form: forms.Form) -> HttpResponse:
    error = None
    if form.is_valid():
        try:
            return _receive(request, Upload.of(form.cleaned_data))
        except DataError as refusal:
            error = refusal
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


def _receive(request: HttpRequest, upload: Upload) -> HttpResponse:
    """Our form always asks for the preview. A script that doesn't gets it only if it needs it."""
    preview = upload.preview()
    if "preview" in request.POST or preview.overwrites:
        return redirect("admin:import-preview", uploads.hold(upload, preview))
    return _imported(request, upload, *upload.run(may_replace=False))


def _imported(request: HttpRequest, upload: Upload, slug: str, report: list[str]) -> HttpResponse:
    *notes, summary = report
    context = {"summary": summary, "slug": slug, "is_pack": upload.is_pack}
    messages.success(request, render_to_string("admin/imports/done.html", context))
    for note in notes[:5]:  # messages travel in a cookie
        messages.warning(request, note[:300])
    if upload.is_pack:
        return redirect("admin:rules_game_changelist")
    query = {"game__slug__exact": slug, "origin__exact": "imported"}
    return redirect(reverse("admin:rules_card_changelist", query=query))


def _overwrites_first(change: Change) -> bool:
    return not change.replaces_original


def _first_few(changes: list[Change]) -> dict[str, Any]:
    shown = changes[:_MOST_CHANGES_SHOWN]
    return {"shown": shown, "count": len(changes), "more": len(changes) - len(shown)}
