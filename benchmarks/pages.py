"""Decks, cards and search."""

from collections.abc import Callable
from itertools import product
from statistics import median
from urllib.parse import quote

from benchmarks.harness import Bench, Browser
from games import registry

CARD_SEARCHES = [
    f"f:{faction} {rest}"
    for faction, rest in product(
        ("axiom", "bravos", "lyra", "muna", "ordis", "yzmir"),
        ("t:character cost<=3 forest>=2", "o:draw", "-r:rare (set:bise or set:alize)", "an"),
    )
]
QUESTIONS = (
    ("shards", "can shields protect champions"),
    ("altered", "what happens when my deck runs out"),
    ("shards", "mercenery"),
    ("troopers", "how do I reroll the timeline die"),
    ("", "graveyard"),
    ("", "who goes first"),
)


def decklists() -> list[str]:
    """The six starters, each with two Uniques, which makes it illegal in several ways."""
    lists = []
    for deck in registry.ready_decks("altered"):
        first = list(deck.cards)[3].rpartition("_")[0]
        cards = {**deck.cards, f"{first}_U_12": 1, f"{first}_U_345": 1}
        lists.append("\n".join(f"{quantity} {code}" for code, quantity in cards.items()))
    return lists


def timed(browser: Browser, request: Callable[[int], object]) -> Callable[[int], float]:
    def case(number: int) -> float:
        request(number)
        return browser.seconds

    return case


def search_case(bench: Bench) -> Callable[[int], float]:
    visitor = Browser(bench.site.port)

    def search(number: int) -> object:
        game, question = QUESTIONS[number % len(QUESTIONS)]
        return visitor.api("GET", f"rules/search/?game={game}&q={quote(question)}")

    return timed(visitor, search)


def run(bench: Bench) -> None:
    port, lists = bench.site.port, decklists()
    visitor, owner, paster = Browser(port), Browser(port).as_guest(), Browser(port).as_guest()
    decks = [owner.api("POST", "decks/", {"game": "altered", "decklist": t}) for t in lists * 5]

    def pasted(number: int) -> dict[str, str]:
        return {"decklist": lists[number % len(lists)]}

    def tap(number: int) -> object:
        deck = decks[number // 2 % len(decks)]
        button = {"remove" if number % 2 else "add": deck["cards"][3]["code"]}
        return owner.submit(f"{deck['url']}tap/", button, HX_Request="true")

    def card_search(number: int) -> object:
        return visitor.get(f"/altered/cards/?q={quote(CARD_SEARCHES[number % len(CARD_SEARCHES)])}")

    def post(path: str) -> Callable[[int], float]:
        return timed(visitor, lambda number: visitor.api("POST", path, pasted(number)))

    cases = {
        "Validate through the API": (5, post("games/altered/validate/")),
        "Search rules through the API": (5, search_case(bench)),
        "A card search page": (10, timed(visitor, card_search)),
        "A deck's page": (12, timed(owner, lambda n: owner.get(decks[n % len(decks)]["url"]))),
        "The deck list": (12, timed(owner, lambda n: owner.get("/decks/"))),
        "Save a pasted deck": (
            12,
            timed(paster, lambda n: paster.submit("/decks/new/", pasted(n))),
        ),
        "One tap in the builder": (12, timed(owner, tap)),
        "Repair through the API": (30, post("games/altered/repair/")),
    }
    floors = bench.in_floors({name: case for name, (_, case) in cases.items()})
    for name, (most, _) in cases.items():
        bench.at_most(name, floors[name], most)
    _collection(bench, owner)


def _collection(bench: Bench, owner: Browser) -> None:
    pages = (owner.api("GET", f"games/altered/cards/?page_size=200&page={n}") for n in range(1, 6))
    codes = [card["code"] for page in pages for card in page["results"]]

    def seconds_for(lines: int) -> float:
        """One line in ten is a different Unique, so that the rows grow with the lines."""
        rows = (
            f"ALT_CORE_B_AX_04_U_{n};;Unique;1" if n % 10 == 0 else f"{codes[n % len(codes)]};;;2"
            for n in range(lines)
        )
        text = "2025-11-02 18:04\ncard_reference;card_name;rarity;quantity\n" + "\n".join(rows)
        owner.api("POST", "games/altered/collection/", {"decklist": text, "replace": True})
        return owner.seconds

    small, large = (median(seconds_for(lines) for _ in range(5)) for lines in (2000, 20_000))
    name = f"Import a collection of 20,000 lines ({large:.2f} s), against 2,000"
    bench.at_most(name, large / small, 13, "times")
