import gzip
import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from cardsite.accounts.models import User
from rules.library import all_games
from rules.loading import bundled_source, load_game
from rules.models import Card, PendingUpload, Rule
from rules.one_offs.finding import find_card
from rules.one_offs.models import OneOff
from tests.rules.imports.helpers import (
    as_bytes,
    bring,
    bring_pack,
    example,
    find,
    printing,
    stored,
    zipped,
)
from tests.visitors import signed_in

CARDS, PACK = "/admin/rules/game/import/cards/", "/admin/rules/game/import/pack/"
KELON = "ALT_CORE_B_AX_04_C"


@pytest.fixture
def as_admin(db):
    return signed_in(User.objects.create_superuser("boss", password="a long phrase"))


def upload(visitor, url, files, **fields):
    uploads = [SimpleUploadedFile(name, as_bytes(data)) for name, data in files.items()]
    return visitor.post(url, {"uploads": uploads, **fields}, follow=True)


def act(visitor, action, code):
    chosen = {"action": action, "_selected_action": Card.objects.get(code=code).pk}
    assert visitor.post("/admin/rules/card/", chosen).status_code == 302


def edit(visitor, code, **changes):
    url = f"/admin/rules/card/{Card.objects.get(code=code).pk}/change/"
    context = visitor.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    shown = {field.html_name: field.value() for form in forms for field in form}
    sent = {k: v for k, v in shown.items() if v is not None and v is not False}
    sent["text"] = sent["text"].replace("\n", "\r\n")
    return visitor.post(url, sent | changes)


def bans(visitor, code):
    verdict = visitor.api("POST", "games/altered/validate/", {"decklist": f"1 {code}"}).json()
    return [problem["message"] for problem in verdict["problems"] if problem["code"] == "banned"]


def test_every_list_and_form_opens_with_no_inline_style_or_script(as_admin):
    bring("altered", {"a.json": [printing(KELON, cardRulings=[{"question": "?", "answer": "!"}])]})
    urls = ["/admin/", CARDS, PACK, "/admin/rules/faction/add/", "/admin/rules/cardruling/add/"]
    for model in admin.site._registry:
        if model._meta.app_label == "rules":
            base = f"/admin/rules/{model._meta.model_name}/"
            urls += [base, f"{base}{model.objects.first().pk}/change/"]
    for url in urls:
        page = as_admin.get(url)
        assert page.status_code == 200, url
        assert not re.search(r"<style| style=|<script>", page.text), url


@pytest.mark.parametrize("url", ["/admin/", "/admin/rules/game/", "/admin/rules/card/"])
def test_the_import_pages_are_linked(as_admin, url):
    page = as_admin.get(url).text
    assert f'href="{CARDS}"' in page
    assert f'href="{PACK}"' in page


def test_a_ban_reaches_verdicts_and_can_be_lifted(as_admin):
    act(as_admin, "ban", KELON)
    assert bans(as_admin, KELON) == ["Kelon Elemental is banned on this site."]
    assert ">On this site</td>" in as_admin.get(f"/admin/rules/card/?q={KELON}").text
    act(as_admin, "lift_bans", KELON)
    assert bans(as_admin, KELON) == []


def test_a_familys_uniques_can_be_banned(as_admin):
    act(as_admin, "ban_uniques", KELON)
    assert bans(as_admin, "ALT_COREKS_B_AX_04_U_77") == [
        "Kelon Elemental (Unique) is banned on this site."
    ]
    assert bans(as_admin, KELON) == bans(as_admin, "ALT_CORE_B_AX_05_U_77") == []


def test_an_edit_outlasts_the_next_load_and_catalogue(as_admin):
    assert edit(as_admin, KELON, cost=7, name="Kelon").status_code == 302
    load_game(bundled_source("altered"))
    bring("altered", {"a.json": [printing(KELON)]})
    assert (find(KELON).cost, find(KELON).name) == (7, "Kelon")


def test_a_ban_on_a_cards_form_is_no_edit(as_admin):
    code = Card.objects.filter(game="altered", text__contains="\n").first().code
    edit(as_admin, code, banned="on")
    assert (find(code).ban, find(code).origin) == ("banned on this site", "bundled")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("stats", "[1]"),
        ("stats", '{"forest": "2"}'),
        ("stats", '{"lava": 2}'),
        ("subtypes", "[1]"),
        ("type", "ally"),
        ("cost", 10**9),
    ],
)
def test_a_bad_edit_is_refused(as_admin, field, value):
    assert list(edit(as_admin, KELON, **{field: value}).context["adminform"].errors) == [field]


def test_the_downloaded_template_uploads_as_it_is(as_admin):
    template = as_admin.get(f"{CARDS}shards.csv")
    assert template["Content-Disposition"] == 'attachment; filename="shards-cards.csv"'
    page = upload(as_admin, CARDS, {"my.csv": template.content}, game="shards")
    assert "Imported 1 printing of 1 card" in page.text
    assert "My first card" in page.text


def test_several_files_and_zips_upload_together(as_admin):
    files = {
        "a.zip": zipped({"a.json": [printing(KELON, isBanned=True)]}),
        "b.csv": "name,type\nTin Owl,Spell",
    }
    upload(as_admin, CARDS, files, game="altered", date="2026-02-03")
    assert find(KELON).ban == "banned in the catalogue of 2026-02-03"
    assert find("TIN-OWL").type == "spell"


def test_errors_are_shown_by_row_and_column(as_admin):
    page = upload(
        as_admin, CARDS, {"my.csv": "name,type,cost\nA,Ally,1\nB,Ally,<b>"}, game="shards"
    )
    assert page.status_code == 422
    cells = re.sub(r">\s+<", "><", page.text)
    assert "<td>3</td><td>cost</td><td>&#x27;&lt;b&gt;&#x27; is not a whole number" in cells
    assert find("A", "shards") is None


@pytest.mark.parametrize("url", [CARDS, PACK])
def test_an_empty_form_asks_for_a_file(as_admin, url):
    assert "This field is required" in upload(as_admin, url, {}, game="shards").text


def test_the_downloaded_example_uploads_as_it_is(as_admin):
    page = upload(as_admin, PACK, {"a.zip": as_admin.get(f"{PACK}example.zip").content})
    assert "Added Harbour Run" in page.text
    assert as_admin.get("/harbour-run/turn/").status_code == 200


def test_a_packs_fault_is_shown(as_admin):
    page = upload(as_admin, PACK, {"a.zip": zipped(example(("decks.toml", "HR-03", "X")))})
    assert page.status_code == 422
    assert "there is no card code &#x27;X&#x27;" in page.text


def test_importing_needs_permission(owner, as_owner):
    def answers():
        return [upload(as_owner, url, {}).status_code for url in (CARDS, PACK)]

    assert [as_owner.post(url).status_code for url in (CARDS, PACK)] == [302, 302]
    owner.is_staff = True
    owner.save()
    assert answers() == [403, 403]
    owner.user_permissions.add(Permission.objects.get(codename="change_card"))
    assert answers() == [422, 403]


def test_a_pack_can_be_deleted_unless_someone_has_a_deck_of_it(as_admin, as_owner):
    url = "/admin/rules/game/harbour-run/delete/"
    bring_pack(example())
    as_admin.post(url, {"post": "yes"})
    assert "harbour-run" not in all_games()
    bring_pack(example())
    as_owner.api("POST", "decks/", {"game": "harbour-run", "name": "Mine"})
    assert "Decks of users: 1" in as_admin.post(url, {"post": "yes"}).text
    assert "harbour-run" in all_games()


def test_bundled_games_and_rules_cannot_be_deleted(as_admin):
    for url in ("game/shards", f"rule/{Rule.objects.first().pk}"):
        assert as_admin.post(f"/admin/rules/{url}/delete/", {"post": "yes"}).status_code == 403


OVERWRITE = {"my.csv": "name,type,cost\nBlaster,Ally,7\nOwl,Ally,1"}


def preview(visitor, url, files, **fields):
    page = upload(visitor, url, files, **fields)
    return page.redirect_chain[-1][0], " ".join(page.text.split())


@pytest.mark.parametrize("asked", [{"preview": "1"}, {}])
def test_an_upload_shows_what_it_overwrites_before_it_does(as_admin, asked):
    before = stored("shards")
    url, text = preview(as_admin, CARDS, OVERWRITE, game="shards", **asked)
    assert "This changes 1 of Shards of Infinity's own cards" in text
    assert "<td>7</td>" in text
    assert "<li>Owl (OWL)</li>" in text
    assert stored("shards") == before
    assert "(1 new, 1 changed)" in as_admin.post(url, follow=True).text
    assert find("BLASTER", "shards").cost == 7
    assert "already imported" in as_admin.get(url, follow=True).text


def test_a_cancelled_upload_is_forgotten(as_admin):
    url, _ = preview(as_admin, CARDS, OVERWRITE, game="shards")
    as_admin.post(url, {"cancel": "Cancel"})
    assert (PendingUpload.objects.count(), find("OWL", "shards")) == (0, None)


def test_a_preview_needs_the_permission_of_its_upload(as_admin, owner, as_owner):
    url, _ = preview(as_admin, PACK, {"a.zip": zipped(example())}, preview="1")
    owner.is_staff = True
    owner.save()
    owner.user_permissions.add(Permission.objects.get(codename="change_card"))
    assert (as_owner.get(url).status_code, as_owner.post(url).status_code) == (403, 403)
    assert "harbour-run" not in all_games()


def test_uniques_and_their_lists_upload(as_admin):
    unique = "ALT_CORE_B_AX_04_U_7"
    files = {
        "u.json.gz": gzip.compress(as_bytes([printing(unique)])),
        "CORE.json": {"AX_04": {"AX": [[1, 9]]}},
        "frontier.s04.json": {"included_refs": [unique]},
    }
    url, text = preview(as_admin, CARDS, files, game="altered", preview="1")
    assert "ranges of CORE. Imports the Frontier list of Season 4" in text
    assert not OneOff.objects.exists()
    as_admin.post(url)
    assert find_card(all_games()["altered"], unique).pools == ("frontier",)
    assert OneOff.objects.get().cost == 2


def test_a_pack_with_a_used_slug_needs_a_tick_to_replace_the_game(as_admin):
    bring_pack(example())
    other = example(("game.toml", '"Harbour Run"', '"Sky Race"'))
    url, text = preview(as_admin, PACK, {"a.zip": zipped(other)})
    assert "This would replace Harbour Run" in text
    assert as_admin.post(url).status_code == 422
    assert all_games()["harbour-run"].name == "Harbour Run"
    as_admin.post(url, {"replace": "on"})
    assert all_games()["harbour-run"].name == "Sky Race"


@pytest.mark.parametrize("by_button", [True, False])
def test_an_edit_can_be_found_and_undone(as_admin, by_button):
    before, url = find(KELON), f"/admin/rules/card/{Card.objects.get(code=KELON).pk}/change/"
    assert "Restore the original card" not in as_admin.get(url).text
    edit(as_admin, KELON, cost=7, name="Kelon")
    assert "Restore the original card" in as_admin.get(url).text
    listed = [as_admin.get(f"/admin/rules/card/?yours={part}") for part in ("changed", "added")]
    assert [page.context["cl"].result_count for page in listed] == [1, 0]
    if by_button:
        as_admin.post(url, {"_restore": "1"})
    else:
        act(as_admin, "restore", KELON)
    assert find(KELON) == before


def test_a_ban_on_a_cards_form_rebuilds_nothing(as_admin, altered):
    edit(as_admin, KELON, banned="on")
    assert all_games()["altered"] is altered


def test_a_deleted_bundled_card_comes_back_at_once(as_admin):
    url = f"/admin/rules/card/{Card.objects.get(code='BLASTER').pk}/delete/"
    assert "1 card came back" in as_admin.post(url, {"post": "yes"}, follow=True).text
    assert find("BLASTER", "shards").origin == "bundled"
