import json

from games.altered.keyword_codes import spelt_out
from games.altered.services import SERVICES


def test_a_real_answer_is_read_in_five_languages(shared):
    sample = json.loads((shared / "data/altered/community/cards-list-sample.json").read_text())
    answer = json.dumps(sample["member"]).encode()
    english, *others = SERVICES.cards.cards(lambda request: answer, ["ALT_BISE_B_BR_49_R1"])
    card = english.card
    assert (card.name, card.type, card.faction, card.cost) == (
        "Junior Chef",
        "character",
        "bravos",
        1,
    )
    assert card.stats == {"reserve": 3, "forest": 1, "mountain": 1, "water": 1}
    assert english.status is None
    assert [each.language for each in others] == ["fr", "de", "es", "it"]


def test_every_raw_keyword_code_is_spelt_as_cards_print_it(shared):
    keywords = json.loads((shared / "data/altered/languages/keywords.json").read_text())
    spelt = {code: spelt_out(f"[{code}]") for code in keywords}
    assert spelt == {code: f"[{names['en']}]" for code, names in keywords.items()}


def test_printed_keywords_are_left_alone():
    assert spelt_out("{J} [[FLEETING]], [Tough X], [X]") == "{J} [[Fleeting]], [Tough X], [X]"
