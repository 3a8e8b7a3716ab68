import copy
import json
import random
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import exports
from campaigns.entries import SHAPES
from campaigns.models import Campaign
from cardsite import limits
from tests.visitors import Visitor


def send(visitor, data, **extra):
    return visitor.post("/api/v1/campaigns/import/", data, "application/json", **extra)


def test_an_export_and_an_import_keep_everything(busy, as_other):
    kinds = set()
    for table in busy:
        exported = table.export()
        kinds |= {record["body"]["kind"] for record in exported["log"]}
        imported = send(as_other, exported).json()
        for field in ("name", "version", "progress", "entries"):
            assert imported[field] == table.state[field]
        assert exports.export(Campaign.objects.get(pk=imported["id"])) == exported
    assert kinds == set(SHAPES)


def test_an_export_holds_no_link(saga):
    assert saga.link("edit")["key"] not in json.dumps(saga.export())


def test_a_browsers_session_can_import_through_the_api(saga, other):
    visitor = Visitor(enforce_csrf_checks=True)
    visitor.force_login(other)
    visitor.get("/campaigns/")
    headers = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    assert send(visitor, saga.export(), headers=headers).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(saga, stranger, encoding):
    saga.add("note", text="Zoë’s café")
    text = saga.visitor.get(f"{saga.url}export/").text.replace("\n", "\r\n")
    file = SimpleUploadedFile("saga.json", text.encode(encoding))
    assert "Zoë’s café" in stranger.post("/campaigns/import/", {"file": file}, follow=True).text


def test_a_file_that_was_pasted_through_a_chat_is_read(saga):
    text = json.dumps(saga.export() | {"game": "Shards "})
    assert send(saga.visitor, f"```json\n{text}\n```\n".encode()).json()["game"] == "shards"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: b"", "valid JSON"),
        (lambda file: json.dumps(file)[:-9].encode(), "whole, valid JSON"),
        (lambda file: b"PK\x03\x04", "isn't a campaign's JSON file"),
        (lambda file: b" " * (limits.CAMPAIGN_FILE_BYTES + 1), "the limit is 7 MB"),
        (lambda file: b"[" * 100_000, "more than 8 levels"),
        (lambda file: file | {"more": [[[[[[[[]]]]]]]]}, "more than 8 levels"),
        (lambda file: {"cards": []}, "isn't an exported campaign"),
        (lambda file: file | {"format_version": 2}, "newer Cardsite"),
        (lambda file: file | {"game": "chess"}, "no game “chess”"),
        (lambda file: file | {"players": "Ana"}, "$.players"),
        (lambda file: file | {"created": "0001-01-01T00:00:00+05:00"}, "outside the years"),
        (lambda file: file | {"log": file["log"][1:]}, "Record 1 of the log is missing"),
        (lambda file: file | {"log": [file["log"][1] | {"number": 1}]}, "no earlier entry"),
        (lambda file: file | {"log": [[]] * 100_000}, "too many items"),
        (lambda file: file | {"players": ["A"] * 600_000}, "too many items"),
        (lambda file: file | {"players": ["A"] * 1000}, "$.players"),
        (lambda file: file | {"log": [0] * 10_001}, "at most 10,000 records"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(saga, spoil, message):
    saga.add("retraction", entry=saga.add("note", text="Hi"))
    answer = send(saga.visitor, spoil(saga.export()))
    assert (answer.status_code, Campaign.objects.count()) == (400, 1)
    assert message in answer.json()["detail"]


def test_commas_and_brackets_in_a_text_are_not_counted_as_items(saga, monkeypatch):
    monkeypatch.setattr(exports, "MOST_VALUES", 100)
    saga.add("note", text='"[{,\\' * 500)
    assert send(saga.visitor, saga.export()).json()["entries"] == saga.state["entries"]


def test_a_name_in_another_script_is_kept_in_the_file_and_its_name(saga):
    saga.post("rename/", name="Сага 火")
    answer = saga.visitor.get(f"{saga.url}export/")
    assert answer["Content-Disposition"].endswith(f"''{quote('Сага 火')}.json")
    assert send(saga.visitor, answer.content).json()["name"] == "Сага 火"


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.slow
def test_a_mangled_file_is_refused_or_gives_a_campaign_that_works(busy, as_other):
    rng, accepted = random.Random(11), 0
    odd = [
        None,
        True,
        0,
        2,
        99,
        -1,
        10**30,
        0.5,
        "",
        "\x00",
        "\ud800",
        "Ana",
        "note",
        "x" * 500,
        [],
        {},
    ]
    for file in [table.export() for table in busy]:
        for _ in range(80):
            mangled = copy.deepcopy(file)
            holder, key = rng.choice(list(places(mangled)))
            holder[key] = rng.choice(odd)
            data = bytearray(json.dumps(mangled).encode())
            if rng.random() < 0.2:
                data[rng.randrange(len(data))] = rng.randrange(256)
            answer = send(as_other, bytes(data))
            assert answer.status_code in (201, 400)
            if answer.status_code == 201:
                accepted += 1
                made = answer.json()
                again = send(as_other, as_other.get(made["url"] + "export/").content)
                assert again.json()["progress"] == made["progress"]
                assert as_other.get(made["url"]).status_code == 200
    assert 20 < accepted < 160
