"""From cards and a format to all of a deck's problems."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from cardsite.text import listed
from decks import wording
from decks.caveats import Caveat, caveats, lacks_a_list, possible_stand_ins
from decks.constraints import Breach, breaches, upper_limit
from decks.contents import Contents, count
from games.formats import Banned, Constraint, Count, Format
from rules.catalogue import name_key
from rules.library import GameContent

_BAN_RULE = "deck.banned"


class UnknownFormatError(ValueError):
    pass


class Problem(Struct, frozen=True):
    code: str
    message: str
    rule: str
    cards: list[str]
    url: str = ""
    ours: bool = False  # the limit is ours, not the rulebook's


class Verdict(Struct, frozen=True):
    legal: bool
    format: str
    total: int
    problems: list[Problem]
    warnings: list[Problem]
    legal_in: list[str]  # the game's other formats that allow the deck


class Tally(Struct, frozen=True):
    """One of the builder's counters, such as Rares 15/15."""

    name: str
    found: int
    target: str
    ok: bool

    @property
    def out_of(self) -> str:
        """A minimum is shown only until it is met: 18/1+ would read as a fraction."""
        return "" if self.ok and self.target.endswith("+") else f"/{self.target}"


def check_format(game: GameContent, slug: str) -> str:
    """The slug of the format that a user named. No name means the default."""
    wanted = slug.strip().lower()
    for known, each in game.formats.items():
        if wanted in (known, each.name.lower(), each.label.lower()):
            return known
    if not wanted:
        return default_format(game)
    if (known := communitys_format(game, wanted)) in game.formats:
        return known
    choices = listed(list(game.formats))
    raise UnknownFormatError(f"{game.name} has no format {slug[:50]!r}. Its formats: {choices}.")


def communitys_format(game: GameContent, name: str) -> str:
    """Our slug for what another site calls a format; the name itself if we know of none."""
    for slug, each in game.formats.items():
        if name_key(name) in map(name_key, each.community_names):
            return slug
    return name


def default_format(game: GameContent) -> str:
    return "standard" if "standard" in game.formats else next(iter(game.formats), "standard")


def format_of(game: GameContent, slug: str) -> Format:
    """A deck whose format has left its game's pack falls back on the default."""
    formats = game.keep(_formats_with_bans)
    return formats.get(slug) or formats.get(default_format(game)) or Format("Standard")


def _formats_with_bans(game: GameContent) -> dict[str, Format]:
    """Unless a game says which of its formats refuse banned cards, they all do."""
    if any(isinstance(c, Banned) for each in game.formats.values() for c in each.constraints):
        return game.formats
    with_bans = {}
    for slug, each in game.formats.items():
        nearest = (_BAN_RULE, each.rule, *(c.rule for c in each.constraints), *game.rules)
        ban = Banned(rule=next(filter(game.rule, nearest), ""), ours=True)
        with_bans[slug] = replace(each, constraints=(*each.constraints, ban))
    return with_bans


def all_breaches(deck: Contents, rules: Format) -> Iterator[Breach]:
    for constraint in rules.constraints:
        yield from breaches(constraint, deck)


def is_legal(deck: Contents, format_slug: str) -> bool:
    return next(all_breaches(deck, format_of(deck.game, format_slug)), None) is None


def validate(deck: Contents, format_slug: str, notes: Sequence[Problem] = ()) -> Verdict:
    """`notes` are the warnings that came of reading the deck's list."""
    game, rules = deck.game, format_of(deck.game, format_slug)
    found = list(all_breaches(deck, rules))
    problems = [
        Problem(
            code=breach.constraint.problem_code,
            message=wording.word(breach, deck),
            rule=breach.constraint.rule,
            cards=[line.code for line in breach.lines],
            url=game.rule_url(breach.constraint.rule),
            ours=breach.constraint.ours,
        )
        for breach in found
    ]
    return Verdict(
        legal=not problems,
        format=format_slug,
        total=deck.total,
        problems=problems,
        warnings=[*notes, *_warnings(game, caveats(deck, rules))],
        legal_in=_also_legal_in(deck, format_slug, [breach.constraint for breach in found]),
    )


def validate_saved(deck: Contents, format_slug: str, notes: Sequence[Problem] = ()) -> Verdict:
    """For a deck that the site has stored, and so may have given stand-in serials."""
    doubts = possible_stand_ins(deck, format_of(deck.game, format_slug))
    return validate(deck, format_slug, [*notes, *_warnings(deck.game, doubts)])


def _warnings(game: GameContent, found: Iterable[Caveat]) -> Iterator[Problem]:
    for code, message, rule, lines in found:
        url = game.rule_url(rule) if rule else ""
        yield Problem(code, message, rule, [line.code for line in lines], url)


def _also_legal_in(deck: Contents, checked: str, broken: list[Constraint]) -> list[str]:
    """Formats share most constraints. Checking each once saves a third of a verdict's time."""
    refusing = {checked}
    for constraint, slugs in deck.game.keep(_formats_by_constraint):
        if slugs <= refusing:
            continue
        if constraint in broken if checked in slugs else any(breaches(constraint, deck)):
            refusing |= slugs
    formats = deck.game.formats.items()
    return [slug for slug, each in formats if slug not in refusing and not lacks_a_list(deck, each)]


def _formats_by_constraint(game: GameContent) -> list[tuple[Constraint, set[str]]]:
    found: dict[bytes, tuple[Constraint, set[str]]] = {}
    for slug in game.formats:
        for constraint in format_of(game, slug).constraints:
            found.setdefault(json.encode(constraint), (constraint, set()))[1].add(slug)
    return list(found.values())


def tallies(deck: Contents, format_slug: str) -> Iterator[Tally]:
    for each in format_of(deck.game, format_slug).constraints:
        if isinstance(each, Count) and each.counter:
            found, least = count(deck.matching(each.where)), each.at_least
            most = upper_limit(each, deck.leader)
            if most is None:
                target = f"{least}+"
            else:
                target = str(most) if least in (0, most) else f"{least}–{most}"
            yield Tally(
                each.counter, found, target, least <= found and (most is None or found <= most)
            )
