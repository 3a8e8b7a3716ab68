from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import personal_data
from campaigns.models import Campaign, FormerMember, Member
from tests.campaigns.conftest import joined, words


def note(visitor, table):
    body = {"version": table.refresh()["version"], "kind": "note", "text": "Hi"}
    return visitor.api("POST", f"{table.path}entries/", body).status_code


def test_a_campaign_is_private_until_it_is_shared(saga, as_other, stranger):
    for visitor in (as_other, stranger):
        for page in ("", "?seen=1", "export/", "share/", "record/note/"):
            assert visitor.get(saga.url + page).status_code == 404
        for page in ("tap/", "delete/", "restore/", "rename/", "play/", "share/change/"):
            assert visitor.post(saga.url + page).status_code == 404
        for route in ("", "export/", "links/", "matches/"):
            assert visitor.api("GET", saga.path + route).status_code == 404
        assert visitor.api("GET", "campaigns/").json()["count"] == 0
    assert note(as_other, saga) == 404


def test_opening_a_link_joins_nobody(saga, stranger):
    assert "Thursdays" in stranger.get(saga.link("edit")["url"]).text
    assert not Member.objects.exists()


def test_an_editor_writes_under_their_name_and_manages_nothing(saga):
    editor = joined(saga, "edit", name="Bo")
    assert note(editor, saga) == 201
    assert saga.refresh()["entries"][0]["by"] == "Bo"
    assert "Thursdays" in editor.get("/campaigns/").text
    assert editor.api("GET", f"{saga.path}links/").status_code == 403
    assert editor.api("DELETE", saga.path).status_code == 403
    assert editor.get(f"{saga.url}share/").status_code == 403


def test_a_viewer_only_reads(saga):
    viewer = joined(saga, "view")
    assert "Record a game" in saga.visitor.get(saga.url).text
    page = viewer.get(saga.url).text
    assert "Chapter 1" in page
    assert "Record a game" not in page
    assert note(viewer, saga) == 403
    assert viewer.post(f"{saga.url}tap/", {"open-all": "", "version": 1}).status_code == 403


def test_a_link_to_view_takes_no_right_from_an_editor(saga):
    editor = joined(saga, "view", joined(saga, "edit", joined(saga, "view")))
    assert note(editor, saga) == 201


def test_revoking_a_link_ends_it_and_the_access_that_it_gave(saga, stranger):
    editor, viewer, old = joined(saga, "edit"), joined(saga, "view"), saga.link("edit")["url"]
    saga.post("share/change/", revoke="edit")
    assert (editor.get(saga.url).status_code, viewer.get(saga.url).status_code) == (404, 200)
    assert saga.link("edit")["url"] != old
    assert stranger.post(old).status_code == 404


def test_the_owner_removes_one_member_and_another_leaves(saga):
    removed, leaver = joined(saga, "edit", name="Bo"), joined(saga, "edit")
    saga.post("share/change/", remove=Member.objects.get(name="Bo").pk)
    assert (removed.get(saga.url).status_code, leaver.get(saga.url).status_code) == (404, 200)
    leaver.post(f"{saga.url}leave/")
    assert leaver.get(saga.url).status_code == 404


@pytest.mark.parametrize(
    ("as_member", "as_guest"), [(None, "edit"), ("view", "edit"), ("edit", "view")]
)
def test_signing_in_keeps_a_guests_membership_and_the_larger_role(
    saga, as_other, as_member, as_guest
):
    if as_member:
        joined(saga, as_member, as_other)
    guest = joined(saga, as_guest)
    guest.post("/account/sign-in/", {"username": "other", "password": "another long phrase"})
    assert Member.objects.get().user.username == "other"
    assert as_other.api("GET", saga.path).json()["role"] == "edit"


def test_a_deleted_campaign_is_gone_for_all_until_it_is_restored(saga, stranger):
    editor, link = joined(saga, "edit"), saga.link("edit")["url"]
    saga.add("skip")
    before = saga.state
    saga.post("delete/")
    assert saga.visitor.api("GET", saga.path).status_code == 404
    assert (editor.get(saga.url).status_code, stranger.get(link).status_code) == (404, 404)
    assert editor.post(f"{saga.url}restore/").status_code == 404
    assert saga.url in saga.visitor.get("/campaigns/?deleted").text
    assert saga.url not in saga.visitor.get("/campaigns/").text

    assert saga.visitor.api("POST", f"{saga.path}restore/").json() == before
    assert note(editor, saga) == 201


@pytest.mark.parametrize("how", ["revoke", "remove"])
def test_an_editor_who_is_shut_out_is_told_so_and_a_stranger_is_not(saga, as_other, how):
    editor = joined(saga, "edit")
    saga.post("share/change/", **{how: "edit" if how == "revoke" else Member.objects.get().pk})
    for answer in (
        editor.get(saga.url),
        editor.get(f"{saga.url}?seen=1", headers={"HX-Request": "true"}),
        editor.post(f"{saga.url}record/note/", {"text": "Hi"}),
        editor.api("GET", saga.path),
    ):
        assert (answer.status_code, "owner has removed you" in answer.text) == (404, True)
    assert "removed you" not in as_other.get(saga.url).text
    assert note(joined(saga, "edit", editor), saga) == 201
    assert not FormerMember.objects.exists()


def test_a_removal_is_in_the_users_download_until_it_is_pruned(saga, other, as_other):
    joined(saga, "edit", as_other)
    saga.post("share/change/", revoke="edit")
    personal_data.prune()
    assert list(dict(personal_data.files(other))) == ["campaigns/joined/removals.json"]
    FormerMember.objects.update(removed=timezone.now() - timedelta(days=181))
    personal_data.prune()
    assert dict(personal_data.files(other)) == {}


def side_quest(saga, visitor):
    url = f"/campaigns/new/shards/shadow-of-salvation/?of={saga.state['id']}"
    return visitor.post(url, {"name": "Our quest", "players": "Ana, Bo"}).url


def test_a_side_quest_is_shared_with_the_sagas_group_with_their_rights(saga, as_other):
    saga.add("open-all")
    starter, viewer = joined(saga, "edit"), joined(saga, "view")
    quest = side_quest(saga, starter)
    latecomer = joined(saga, "edit")
    for visitor, status in ((saga.visitor, 200), (latecomer, 200), (viewer, 403)):
        assert quest in visitor.get(saga.url).text
        assert quest in visitor.get("/campaigns/").text
        assert visitor.get(f"{quest}record/battle/").status_code == status
    assert as_other.get(quest).status_code == 404
    saga.post("share/change/", revoke="edit")
    assert "removed you" in words(latecomer.get(quest))


def test_a_side_quest_that_was_private_stays_so_until_its_owner_shares_it(saga):
    editor, quest = joined(saga, "edit"), side_quest(saga, saga.visitor)
    Campaign.objects.update(shared_with_group=False)  # as the first release stored them
    assert editor.get(quest).status_code == 404
    assert "Share with the group" in saga.visitor.get(f"{quest}share/").text
    saga.visitor.post(f"{quest}share/change/", {"group": "share"})
    assert editor.get(quest).status_code == 200


def test_an_onlooker_cant_put_a_side_quest_on_the_groups_page(saga):
    viewer = joined(saga, "view")
    quest = side_quest(saga, viewer)
    viewer.post(f"{quest}share/change/", {"group": "share"})
    assert saga.visitor.get(quest).status_code == 404
