"""Logs that a45a6ba wrote, where today's rules for new entries would give another result."""

import json
from pathlib import Path

import pytest

from campaigns.models import Campaign, Record
from tests.campaigns.conftest import Table

LOGS = json.loads(Path(__file__).with_name("released_logs.json").read_text(encoding="utf-8"))


def stored(start, file):
    table = start(file["game"], file["campaign"], file["players"])
    for each in file["log"]:
        body = json.dumps(each["body"])
        Record.objects.create(campaign_id=table.state["id"], **each | {"body": body})
    Campaign.objects.filter(pk=table.state["id"]).update(version=len(file["log"]) + 1)
    table.refresh()
    return table


@pytest.mark.parametrize("name", LOGS)
def test_a_stored_log_and_its_export_keep_their_meaning(start, as_owner, name):
    old = LOGS[name]
    imported = Table(as_owner, as_owner.api("POST", "campaigns/import/", old["export"]).json())
    for table in (stored(start, old["export"]), imported):
        assert (table.progress, table.statuses) == (old["progress"], old["statuses"])
        assert table.export()["log"] == old["export"]["log"]


def test_an_old_entry_stays_under_its_rules_when_it_is_corrected(start):
    old = LOGS["rewards applied, and a mission that started afresh"]
    table = stored(start, old["export"])
    for entry in (1, 2, 3):
        assert table.fill(f"entries/{entry}/", date="2026-01-02").status_code == 302
    assert table.progress == old["progress"]
    assert table.progress["save_point"] == "1.2"
