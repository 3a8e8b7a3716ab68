"""Comparing versions, the figures for each card, and opponents from anywhere."""

import html
import re
from random import Random

import msgspec
import pytest

from decks import editing, history
from decks.contents import Contents
from decks.lists.writing import EXPORTS
from decks.models import Deck
from games import registry
from play.caveats import grouped
from play.decklists import Caveat
from play.models import Playtest
from play.pages.playtest_results import page_values
from play.playtests import estimates, findings
from play.playtests.plans import CardScore, Plan, Score
from play.playtests.queue import report
from play.playtests.runner import play_slice, run_queue
from rules.library import get_game
from tests.games.playing import games_with_engines
from tests.play.test_playtests import begin, finished

NEW = "/play/tests/new/"


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.text)).split())


def swap_a_card(altered, deck):
    """A common leaves, and then its rare version comes."""
    into = next(c for c, _ in deck.cards if c.endswith("_R1") and c[:-2] + "C" in deck.quantities)
    out = into[:-2] + "C"
    for code, by in ((out, -1), (into, 1)):
        with editing.editing(altered, deck) as draft:
            draft.add(code, by)
    return {out: -1, into: 1}


def changes(test):
    return {each["code"]: each["new"] - each["old"] for each in test["comparison"]["changes"]}


@pytest.mark.slow
@pytest.mark.parametrize("game", games_with_engines())
def test_a_deck_against_itself_differs_by_exactly_nothing(as_owner, game):
    deck = Deck.objects.ready().filter(game=game).order_by("pk").first()
    test = finished(as_owner, deck, games=2, baseline=deck.pk)
    found = test["comparison"]
    assert (found["gained"], found["lost"], found["difference"]) == (0, 0, 0)
    assert (found["verdict"], found["interval"], found["changes"]) == ("same", [0, 0], [])
    assert test["cards_games"] == sum(row["games"] for row in test["lengths"]) == 2
    assert any(card["played"] for card in test["cards"])
    assert "The two hold the same cards" in as_owner.get(test["url"]).text


@pytest.mark.slow
def test_a_baseline_is_a_saved_version_an_edit_or_an_earlier_playtest(as_owner, altered, deck):
    earlier, saved = finished(as_owner, deck, games=1), history.name_version(deck, "Before")
    swapped = swap_a_card(altered, deck)
    form = as_owner.get(NEW, {"deck": deck.pk}).text
    for reference in (f"{deck.pk}@{saved.pk}", f"{deck.pk}@1", f"playtest:{earlier['id']}"):
        assert f'value="{reference}"' in form
        assert changes(finished(as_owner, deck, games=1, baseline=reference)) == swapped
    assert f"{deck.pk}@2" not in form  # half-way through the swap
    assert "isn't legal" in begin(as_owner, deck, baseline=f"{deck.pk}@2").text


@pytest.mark.slow
def test_comparing_leaves_the_decks_own_games_as_they_were(as_owner, deck):
    plain = finished(as_owner, deck)
    compared = finished(as_owner, deck, baseline="altered-lyra")
    assert (compared["overall"], compared["cards"]) == (plain["overall"], plain["cards"])


def test_other_peoples_pasts_and_other_games_are_no_baseline(as_owner, as_other, deck):
    test, ready = finished(as_owner, deck, games=1), Deck.objects.get(pk="altered-muna")
    for reference in (deck.pk, f"{deck.pk}@1", f"playtest:{test['id']}", "playtest:\0"):
        assert begin(as_other, ready, baseline=reference).status_code in (400, 404)
    assert "another game" in begin(as_owner, deck, baseline="tbdtcg-old-money").text


def test_testing_again_keeps_the_opponents_and_compares_with_then(as_owner, altered, deck):
    lyra = Deck.objects.get(pk="altered-lyra")
    code = EXPORTS["code"].write(lyra, Contents(altered, lyra.cards))
    first = finished(
        as_owner, deck, games=2, opponents=["altered-ordis"], pasted_opponents=f"Dice: {code}"
    )
    swapped = swap_a_card(altered, deck)
    url = f"{NEW}?deck={deck.pk}&like={first['id']}"
    form = as_owner.get(url).context["form"]
    as_owner.post(url, {name: form[name].value() for name in ("games", "opponents", "baseline")})
    second = report(Playtest.objects.unfinished().get())
    assert [each["name"] for each in second["opponents"]] == ["Ordis starter", "Dice"]
    assert (changes(second), second["comparison"]["verdict"]) == (swapped, None)


def shown(as_owner, deck, **counts):
    """The page of a comparison that ended with these counts."""
    url = begin(as_owner, deck, opponents=["altered-ordis"], baseline="altered-lyra").json()["url"]
    score = Score("Ordis", games=300, wins=150, rounds=2000, **counts)
    Playtest.objects.update(scores=msgspec.to_builtins([score]), played=300, state="done")
    return words(as_owner.get(url))


def test_the_page_says_plainly_whether_a_difference_is_noise(as_owner, deck):
    page = shown(as_owner, deck, gained=36, lost=24)
    assert "Too close to call" in page
    assert "+4.0 points" in page
    assert "95% interval: −1.1 to +9.1" in page
    assert "about 1,000 games" in page
    assert "This version is better" in shown(as_owner, deck, gained=45, lost=15)
    assert "This version is worse" in shown(as_owner, deck, gained=15, lost=45)


@pytest.mark.parametrize(("played", "seen", "is_named"), [(0, 23, True), (7, 30, False)])
def test_a_card_is_called_seldom_played_only_beyond_luck(as_owner, deck, played, seen, is_named):
    cards = {code: CardScore(seen, played) for code, _ in deck.cards}
    assert ("Seldom played" in shown(as_owner, deck, tracked=300, cards=cards)) == is_named


def test_each_ending_says_whose_win_it_was(as_owner, deck):
    met = "They met on Day {}."
    page = shown(
        as_owner,
        deck,
        won_by={met.format(9): 100, met.format(10): 50},
        lost_by={met.format(7): 148, "Time ran out.": 2},
        drawn_by={"Time ran out.": 2},
        no_winner=2,
    )
    assert "Your deck won: 150 150 They met on Day 9–10." in page
    assert "The opponent won: 148 148 They met on Day 7." in page
    assert "No player won: 2 2 Time ran out." in page


@pytest.mark.slow
@pytest.mark.parametrize("games", [30, 300])
@pytest.mark.parametrize(("up", "down"), [(0.2, 0.2), (0.05, 0.02), (0.3, 0.1)])
def test_the_paired_interval_holds_the_truth_19_times_in_20(games, up, down):
    rng, held = Random(1), 0
    for _ in range(2000):
        pairs = rng.choices((1, -1, 0), (up, down, 1 - up - down), k=games)
        low, high = estimates.paired(pairs.count(1), pairs.count(-1), games)
        held += low <= up - down <= high
    assert 0.935 <= held / 2000 <= (0.97 if games == 300 else 1)


def card_verdicts(rng, effect=0.0):
    """Of 300 games in which only the first card can matter."""
    deck = registry.ready_lists("altered")["muna"]
    total = Score("", tracked=300, cards={card.code: CardScore() for card, _ in deck.cards})
    first = deck.cards[0][0].code
    for _ in range(300):
        early = [code for code in total.cards if rng.random() < 0.5]
        is_win = rng.random() < 0.4 + effect * (first in early)
        total.tracked_wins += is_win
        for code in early:
            total.cards[code].early += 1
            total.cards[code].early_wins += is_win
    rows = findings.cards(Plan("duel", {}, 1, 2, deck, False, (None,)), total, is_done=True)
    return {row["code"] == first: row["verdict"] for row in rows if row["verdict"] != "noise"}


@pytest.mark.slow
def test_luck_marks_any_card_in_about_one_playtest_in_twenty():
    rng = Random(1)
    assert sum(bool(card_verdicts(rng)) for _ in range(500)) / 500 < 0.07


def test_a_card_that_matters_is_marked():
    assert card_verdicts(Random(1), effect=0.35) == {True: "better"}


def test_opponents_come_from_the_gallery_and_namesakes_are_told_apart(as_other, altered, owner):
    cards = Deck.objects.get(pk="altered-lyra").quantities
    twins = [editing.create(altered, owner, cards, name="Dice", sharing="public") for _ in "ab"]
    editing.create(altered, owner, cards, name="Dice in secret")
    editing.create(altered, owner, dict([*cards.items()][:3]), name="Dice 0", sharing="public")
    for words_, count in (("", 2), ("dice", 2), ("nevenka", 2), ("burn", 0)):
        form = as_other.get(NEW, {"deck": "altered-muna", "gallery": words_}).context["form"]
        assert len(form.opponent_groups()["gallery"]["decks"]) == count
    as_other.post(f"{NEW}?deck=altered-muna", {"games": 1, "opponents": [d.pk for d in twins]})
    names = [score["opponent"] for score in Playtest.objects.get().scores]
    assert names == ["Dice (no. 1)", "Dice (no. 2)"]


def test_a_fault_in_a_pasted_deck_names_its_line_and_loses_nothing(as_owner, deck):
    pasted = "http://testserver/decks/altered-lyra/\n\nBurn\n3 Kelon Elemental\n3 Nobody At All"
    page = as_owner.post(f"{NEW}?deck={deck.pk}", {"games": 1, "pasted": pasted})
    assert page.status_code == 422
    assert "Deck 2, from line 3: Line 5" in words(page)
    assert pasted in page.text
    assert not Playtest.objects.exists()


def test_caveats_are_grouped_and_their_symbols_drawn(as_owner, deck, monkeypatch):
    def caveats(card, related=()):
        return ["“{H} Sing.” won't run."] if card.name in ("Kitsune", "Inari") else []

    monkeypatch.setattr(registry.engine("altered"), "caveats", caveats)
    url = begin(as_owner, deck, opponents=["altered-muna"]).json()["url"]
    for page in (as_owner.get(url), as_owner.get(f"/play/deck/{deck.pk}/")):
        assert (page.text.count("Sing."), page.text.count("{H}")) == (1, 0)
        assert "cards aren't fully simulated" in words(page)


def test_uniques_that_stand_in_alike_share_a_sentence(altered):
    noted = [Caveat("Mine", name, name, [f"It plays as the Rare {name}."]) for name in "AB"]
    [group] = grouped(altered, noted, lambda caveat: "")
    assert (group.notes, len(group.cards)) == (("It plays as the Rare of that name.",), 2)


def test_a_playtest_from_before_these_figures_opens_and_goes_on(as_owner, deck):
    url = begin(as_owner, deck, games=3, opponents=["altered-ordis"]).json()["url"]
    play_slice(Playtest.objects.get(), seconds=0)
    released = ("opponent", "games", "wins", "no_winner", "rounds", "won_by", "lost_by")
    old = {key: Playtest.objects.get().scores[0][key] for key in released}
    Playtest.objects.update(scores=[old], state="done")
    assert "kept no figures for cards" in as_owner.get(url).text
    Playtest.objects.update(state="running")
    run_queue()
    test = report(Playtest.objects.get())
    assert (test["overall"]["games"], test["cards_games"]) == (3, 2)
    assert "of the last 2 games" in as_owner.get(url).text


def test_the_few_longest_games_share_one_bar(as_owner, deck):
    test = begin(as_owner, deck).json()
    counts = {6: 40, 8: 59, 50: 1}
    test["lengths"] = [{"rounds": r, "games": n, "wins": 1} for r, n in counts.items()]
    bars = page_values(get_game("altered"), test, Plan.of(Playtest.objects.get()))["lengths"]
    assert [(bar["label"], bar["games"]) for bar in bars] == [("6", 40), ("7", 0), ("8–50", 60)]
