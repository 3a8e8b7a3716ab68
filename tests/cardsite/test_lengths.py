import json

import pytest
from django.urls import get_resolver
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from cardsite import lengths
from tests.serving import ROOT


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def every_list_field():
    get_resolver().url_patterns  # noqa: B018 (imports every view)
    for kind in set(kinds_of(serializers.Serializer)):
        for name, field in kind._declared_fields.items():
            if hasattr(field, "child") and not field.read_only:
                yield kind, name, field


def test_every_list_of_every_serializer_is_counted_first():
    walked = set()
    for kind, name, field in every_list_field():
        most = getattr(field, "max_length", None) or lengths.LIST_ITEMS
        is_dict = isinstance(field, serializers.DictField)
        for size in (most, most + 1):
            checked = kind(data={name: dict.fromkeys(range(size)) if is_dict else [None] * size})
            if size == most:
                lengths.refuse_long_lists(checked)
                continue
            with pytest.raises(ValidationError, match=f"{name}.*no more than {most} "):
                lengths.refuse_long_lists(checked)
        walked.add(name)
    assert walked >= {"tags", "players", "opponents", "choice"}


def test_only_the_shared_view_hands_a_body_to_a_serializer():
    sources = (path for path in ROOT.glob("[!.t]*/**/*.py") if "benchmarks" not in path.parts)
    direct = [
        path.relative_to(ROOT).as_posix()
        for path in sources
        if any(
            f"data={each}.data" in path.read_text("utf-8") for each in ("request", "self.request")
        )
    ]
    assert direct == ["cardsite/api.py"]


def test_a_list_within_a_list_is_counted():
    class Inner(serializers.Serializer):
        names = serializers.ListField(max_length=2)

    class Outer(serializers.Serializer):
        teams = Inner(many=True)

    with pytest.raises(ValidationError, match=r"teams.*no more than 2 "):
        lengths.refuse_long_lists(Outer(data={"teams": [{"names": []}, {"names": [1, 2, 3]}]}))


@pytest.mark.parametrize(
    ("tags", "says"),
    [([""] * 11, "no more than 10"), ([""] * 300_000, "at most 20,000")],
    ids=["11", "300,000"],
)
def test_too_many_tags_get_one_message(as_owner, tags, says):
    answer = as_owner.api("POST", "decks/", {"game": "altered", "name": "a:", "tags": tags})
    [message] = answer.json()["tags"]
    assert (answer.status_code, says in message) == (400, True)


@pytest.mark.parametrize(
    "body", [[[]] * 30_000, dict.fromkeys(map(str, range(30_000)))], ids=["list", "keys"]
)
def test_a_crowded_body_is_refused_undecoded(stranger, body):
    answer = stranger.api("POST", "games/altered/validate/", json.dumps(body))
    assert (answer.status_code, "at most 20,000" in answer.json()["detail"]) == (400, True)


def test_commas_and_brackets_in_text_dont_count():
    lengths.refuse_crowded_json(json.dumps({"table": 'a,"[b]",{\\\n' * 30_000}).encode())


def test_a_form_with_too_many_values_says_so(stranger):
    answer = stranger.post("/account/", {"name": [""] * 1001})
    assert (answer.status_code, "at most 1,000 values" in answer.text) == (400, True)
