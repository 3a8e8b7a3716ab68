from datetime import timedelta

import pytest
from django.utils import timezone

from cardsite import limits
from cardsite.accounts import guests
from companions import codes, tables
from companions.models import Member, Receipt, Table


@pytest.mark.parametrize("typed", ["01528", "oIsZb", " q-l 5 2 8 "])
def test_a_code_forgives_case_spaces_and_look_alikes(typed):
    assert codes.read_code(typed) == "01528"


def test_every_letter_of_a_code_reads_as_itself():
    assert all(codes.read_code(letter * 5) == letter * 5 for letter in codes.ALPHABET)


def test_a_code_in_use_is_not_given_again(lobby, monkeypatch):
    offered = iter(["AAAAA", "AAAAA", "CCCCC"])
    monkeypatch.setattr(codes, "new_code", lambda: next(offered))
    assert [lobby("shards").code, lobby("shards").code] == ["AAAAA", "CCCCC"]


def test_players_join_select_a_leader_and_wait_for_the_host(lobby, as_other):
    host = lobby("tbdtcg", leader="My own Leader")
    guest = host.invite(as_other, name="Bo", leader="caretaker regent")
    host.invite(as_other, name="Bo again")
    assert guest.each("leader") == ["My own Leader", "Caretaker Regent"]
    assert guest.refusal("start") == "Only the host can do that."
    host.tap("start", seat=2, values={"head_start": 2})
    assert guest.each("name") == ["Bo", "Ada"]
    assert (guest.each("legitimacy"), guest.each("reserve")) == ([26, 20], [0, 2])


def test_one_device_alone_can_start(lobby):
    host = lobby("tbdtcg")
    host.tap("start")
    assert host.each("name") == ["Ada", "Player 2"]


def test_the_host_orders_and_removes_seats_and_a_full_table_takes_watchers(lobby, as_other):
    host = lobby("altered")
    host.tap("add_seat", name="Bo")
    assert host.refusal("add_seat") == "Every seat is taken."
    assert host.invite(as_other).table["seat"] is None
    host.tap("move_up", seat=2)
    assert host.each("name") == ["Bo", "Ada"]
    host.tap("remove_seat", seat=2)
    assert host.each("name") == ["Ada"]


def test_a_setting_out_of_range_names_its_range_and_changes_nothing(lobby):
    host = lobby("tbdtcg")
    detail = host.refusal("start", status=400, values={"bank": 5, "turn_length": 0})
    assert detail == "Turn length must be from 1 to 3600."
    assert (host.table["status"], host.table["settings"]["bank"]) == ("lobby", 15)


def test_a_host_who_leaves_hands_over_and_can_take_their_seat_again(match, as_other):
    host = match("tbdtcg", others=("Bo", "Cy"))
    guest = host.invite(as_other, seat=2)
    assert host.visitor.api("POST", f"tables/{host.code}/leave/").status_code == 204
    assert host.visitor.get(f"/tables/watch/{host.watch}/").status_code == 404
    assert (guest.table["host"], guest.table["play"]["active"]) == (True, 2)
    guest.invite(host.visitor, seat=1)
    assert guest.each("out") == [False, False, False]


def test_a_new_match_keeps_the_players_and_settings(match):
    host = match("tbdtcg", pool=4)
    host.tap("transfer", what="mint")
    host.tap("lobby")
    table = host.tap("start")
    assert (table["play"]["counters"], table["undo"]) == ({"pool": 4}, None)
    assert host.each("name") == ["Ada", "Bo"]


def test_a_table_takes_only_so_many_devices(lobby, as_other, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_DEVICES", 1)
    assert as_other.api("POST", f"tables/{lobby('shards').code}/join/").status_code == 409


def test_a_table_follows_a_guest_into_their_account(lobby, owner, other, as_other):
    host = lobby("shards")
    guests.merge(owner, other)
    assert as_other.api("GET", f"tables/{host.code}/").json()["host"]
    assert [each["code"] for each in as_other.api("GET", "tables/").json()["results"]] == [
        host.code
    ]


def test_pruning_deletes_only_tables_long_idle(match, lobby):
    old, fresh = match("shards"), lobby("shards")
    Table.objects.filter(code=old.code).update(changed=timezone.now() - timedelta(days=31))
    assert tables.prune() == 1
    assert [member.table.code for member in Member.objects.all()] == [fresh.code]
    assert not Receipt.objects.exists()
