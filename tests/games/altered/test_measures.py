from games import registry
from games.cards import CardFacts, DeckList

PLUGIN = registry.plugin("altered")


def character(cost, forest):
    return CardFacts(f"C{cost}", "Someone", "character", cost=cost, stats={"forest": forest})


def test_the_measures_of_a_deck_come_from_its_characters():
    deck = DeckList("Small", ((character(2, 3), 1), (character(4, 2), 7)))
    values = {measure.name: measure.value for measure in PLUGIN.measures(deck, 0)}
    assert values["Forest per mana"] == "0.57"  # 17 over 30
    assert values["Water per mana"] == "0.00"
    assert values["A Character to play on Day 1"] == "75.0%"  # 6 of the 8 cards are drawn


def test_a_deck_without_characters_has_no_measures():
    assert PLUGIN.measures(DeckList("Empty", ()), 0) == []


def test_measures_and_draw_odds_cite_real_rules():
    measures = PLUGIN.measures(registry.ready_lists("altered")["muna"], 0)
    cited = {PLUGIN.draw_rules.rule, *(measure.rule for measure in measures)}
    assert cited <= registry.rulebook("altered").rules.keys()
