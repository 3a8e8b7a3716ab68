"""Schemathesis over the whole API, on a real server."""

import os
from collections import Counter
from contextlib import suppress

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.site.routes import make_private_things, values_for

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "12"))
PRIVATE = ("campaigns", "decks", "events", "matches", "playtests", "tables")


def test_the_schema_is_valid_and_complete(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/games/{game}/validate/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_gives_a_500_or_hangs_and_answers_fit_the_schema(site, mode):
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/schema/")
    statuses = Counter()
    for result in schema.get_all_operations():
        with site.guest() as guest:
            fuzz(result.ok(), mode, guest, statuses)
            guest.post("/api/v1/account/delete/", json={"confirm": "delete"})
    assert statuses[2 if mode is GenerationMode.POSITIVE else 4] > 200


def fuzz(operation, mode, guest, statuses):
    """Made-up ids would only ever find a 404, so most cases get real ones."""
    route = operation.path.lstrip("/")
    needs_things = any(f"v1/{kind}/{{" in route for kind in PRIVATE) or "watch" in route
    real = values_for(route, make_private_things(guest) if needs_things else {})
    headers = {"Authorization": guest.headers["Authorization"]}

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 4))
    def send(case, keep_made_up_ids):
        if keep_made_up_ids < 4:
            case.path_parameters = real
            if isinstance(case.body, dict) and "game" in case.body:
                case.body["game"] = "shards"
        response = case.call(headers=headers, timeout=30)
        assert response.status_code < 500, case.as_curl_command()
        statuses[response.status_code // 100] += 1
        if response.status_code < 300 and "/export/" not in route:
            case.validate_response(response, checks=[response_schema_conformance])

    if mode is GenerationMode.POSITIVE:
        send()
    elif operation.body or operation.query:
        with suppress(Unsatisfiable):  # no text can break a parameter that takes any text
            send()
