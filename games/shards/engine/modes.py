"""The modes and their options, and the rules that a set-up comes to."""

from msgspec.structs import replace

from games.engine.modes import Mode, Setting, Setup, SetupError
from games.shards.definitions import of_type
from games.shards.engine.state import BOSS, NEMESIS, Rules

# Each switch, its name, the chapter that turns it on, and the set that it brings.
_SWITCHES = {
    "relics": ("Relics, and the Relics set", 2, "relics"),
    "warp": ("Warp, and the Shadow set", 3, "shadow"),
    "ingeminex": ("Ingeminex, and the Horizon set", 4, "horizon"),
    "destinies": ("Destinies", 5, ""),
}
_ON_OFF = {"chapter": "As the chapter says", "on": "On", "off": "Off"}
_RELIC_DEALS = {"own": "Your Shard Master's", "mystery": "Mystery Relics", "draft": "Relic Draft"}
_SEATS = {"random": "At random"} | {str(seat): f"Seat {seat}" for seat in range(1, 7)}
_BOSSES = {boss.code.lower(): boss.name for boss in of_type("boss")}
_LEVELS = {"novice": "Novice", "normal": "Normal", "heroic": "Heroic"}
_MASTERS = {"choose": "Players choose", "random": "At random"}
_ELEVENTH = {"default": "Your Shard Master's cheapest Ally", "choose": "Choose it at set-up"}

_COMMON = (
    Setting("chapter", "Saga chapter", 1, low=1, high=5, rule="saga.chapters"),
    *(
        Setting(key, name, "chapter", _ON_OFF, rule="expansion.mixing")
        for key, (name, _, _) in _SWITCHES.items()
    ),
    Setting("masters", "Shard Masters", "choose", _MASTERS, rule="setup.shard-masters"),
    Setting("relic_deal", "Which Relics", "own", _RELIC_DEALS, rule="variant.overview"),
    Setting("destiny_row", "Destiny Row", False, rule="variant.destiny-row"),
    Setting(
        "destiny_row_size",
        "Cards in the Destiny Row",
        6,
        low=3,
        high=12,
        rule="variant.destiny-row",
        ours=True,
    ),
    Setting(
        "auto_shields", "Reveal Shields without asking", False, rule="shield.reveal", ours=True
    ),
)
_COMPETITIVE = (
    *_COMMON,
    Setting("first", "First player", "random", _SEATS, rule="setup.first-player"),
    Setting("auction", "Health Auction", False, rule="variant.health-auction"),
    Setting("shadow_champions", "Shadow Champion mode", False, rule="variant.shadow-champions"),
    Setting(
        "summon_mastery",
        "Mastery for each Shadow Champion",
        10,
        low=5,
        high=15,
        rule="variant.shadow-champions",
        ours=True,
    ),
)
_SOLO = (
    *_COMMON,
    Setting("eleventh", "11th card", "default", _ELEVENTH, rule="deck.nemesis", ours=True),
    Setting(
        "nemesis_mastery",
        "The Nemesis's starting Mastery",
        1,
        high=20,
        rule="nemesis.setup",
        ours=True,
    ),
)
_CO_OPERATIVE = (
    Setting(
        "boss", "Practice boss", "rust-regent", _BOSSES, rule="coop.practice-bosses", ours=True
    ),
    Setting("difficulty", "Difficulty", "normal", _LEVELS, rule="coop.difficulty"),
    *_COMMON,
    Setting("first", "Team Leader", "random", _SEATS, rule="coop.team-leader"),
)


def _mode(
    slug: str,
    name: str,
    summary: str,
    rule: str,
    seats: tuple[int, ...],
    settings: tuple[Setting, ...] = _COMPETITIVE,
    starting_format: str = "standard",
    phases: tuple[str, ...] = (),
    first_phase: str = "",
    teams: int = 0,
) -> Mode:
    decks = (starting_format, "in-game")
    main = tuple(each.key for each in settings if each.key in ("boss", "difficulty", "chapter"))
    mode = Mode(slug, name, summary, rule, seats, settings, decks, ("center",), phases, first_phase)
    return replace(mode, main_settings=main, default_deck="Usual starting deck", teams=teams)


MODES = (
    _mode("duel", "Duel", "Two Shard Masters, head to head.", "win.objective", (2,)),
    _mode(
        "free-for-all",
        "Free-for-all",
        "Three to six players split their damage as they like. The last one standing wins.",
        "setup.players",
        (3, 4, 5, 6),
    ),
    _mode(
        "nemesis",
        "Nemesis Challenge",
        "Play alone against a rival who takes its cards straight from the Center Row.",
        "nemesis.overview",
        (1,),
        _SOLO,
        starting_format="nemesis",
        phases=(NEMESIS,),
    ),
    _mode(
        "boss",
        "Boss battle",
        "Pool your Power against one of our practice bosses and its Shadow Champions.",
        "coop.overview",
        (2, 1, 3, 4, 5, 6),
        _CO_OPERATIVE,
        phases=(BOSS,),
        first_phase=BOSS,
    ),
    _mode(
        "team-2v2",
        "2v2 Team Attack",
        "Seats 1 and 3 against seats 2 and 4. You damage only the opponent opposite.",
        "variant.team-attack",
        (4,),
        teams=2,
    ),
    _mode(
        "team-3v3",
        "3v3 Team Attack",
        "Seats 1, 3 and 5 against the rest. You damage only the next opponent on your left.",
        "variant.team-attack",
        (6,),
        teams=2,
    ),
    _mode(
        "bloodbath",
        "3 Player Bloodbath",
        "Every attack hits both of your opponents in full.",
        "variant.bloodbath",
        (3,),
    ),
    _mode(
        "alliance",
        "Five Player Alliance",
        "Your neighbours are your allies. Defeat the other two players.",
        "variant.alliance",
        (5,),
    ),
)


def rules_of(setup: Setup) -> Rules:
    """Raises `SetupError` for options that contradict each other."""
    options = setup.options
    on = {
        key: options[key] == "on"
        or (options[key] == "chapter" and int(options["chapter"]) >= since)
        for key, (_, since, _) in _SWITCHES.items()
    }
    relic_deal, destiny_row = str(options["relic_deal"]), bool(options["destiny_row"])
    if relic_deal != "own" and options["relics"] == "off":
        raise SetupError(f"{_RELIC_DEALS[relic_deal]} needs Relics, which are switched off.")
    if destiny_row and options["destinies"] == "off":
        raise SetupError("Destiny Row needs Destinies, which are switched off.")
    on["relics"] |= relic_deal != "own"
    first = options.get("first", "random")
    if first != "random" and int(first) > setup.seats:
        raise SetupError(f"Seat {first} can't go first: the seats number {setup.seats}.")
    solo, auction = setup.mode == "nemesis", bool(options.get("auction"))
    return Rules(
        mode=setup.mode,
        seats=setup.seats,
        sets=("base", *(name for key, (_, _, name) in _SWITCHES.items() if name and on[key])),
        relics=on["relics"],
        destinies=on["destinies"] or destiny_row,
        relic_deal=relic_deal,
        destiny_row=destiny_row,
        auction=auction,
        shadow_champions=bool(options.get("shadow_champions")),
        choose_masters=auction or options["masters"] == "choose",
        auto_shields=bool(options["auto_shields"]),
        first=None if first == "random" else int(first) - 1,
        eleventh=str(options["eleventh"]) if solo and setup.decks[0] is None else "",
        boss=str(options.get("boss", "")).upper(),
        difficulty=str(options.get("difficulty", "normal")),
        teams=setup.mode.startswith("team-"),
        solo=solo,
        destiny_row_size=int(options.get("destiny_row_size", 6)),
        summon_mastery=int(options.get("summon_mastery", 10)),
        nemesis_mastery=int(options.get("nemesis_mastery", 1)),
        discreet=setup.discreet,
    )
