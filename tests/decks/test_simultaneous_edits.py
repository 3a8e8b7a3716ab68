from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.decks.building import KELON, starter


@pytest.mark.slow
def test_simultaneous_edits_of_one_deck_lose_nothing_and_duplicate_nothing(site):
    with site.guest() as guest, ThreadPoolExecutor(16) as threads:
        path = (
            f"/api/v1/decks/{guest.post('/api/v1/decks/', json={'game': 'altered'}).json()['id']}/"
        )
        others = starter().keys() - {KELON}
        edits = [("POST", KELON, {"by": 1})] * 40 + [
            ("PUT", code, {"quantity": 2}) for code in others
        ] * 2
        sent = [
            threads.submit(guest.request, m, f"{path}cards/{code}/", json=b) for m, code, b in edits
        ]
        sent.append(threads.submit(guest.patch, path, json={"name": "Renamed"}))
        assert {each.result().status_code for each in sent} == {200}
        deck = guest.get(path).json()
    lines = sorted((line["code"], line["quantity"]) for line in deck["cards"])
    assert lines == sorted({KELON: 40, **dict.fromkeys(others, 2)}.items())
    assert (deck["name"], deck["version"]) == ("Renamed", 1 + 40 + len(others) + 1)
