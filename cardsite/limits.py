"""Limits on what users may send. Input past one is refused before it is parsed.

A limit that belongs to one module, such as the gateway's timeouts, stands at the top of it.
"""

from django.core.exceptions import ImproperlyConfigured

KB, MB = 1024, 1024 * 1024

REQUEST_BYTES = 8 * MB
NAME_LENGTH = 100
PAGE_SIZE = 200

DECKLIST_BYTES = 256 * KB
DECKLIST_LINES = 2000
QUANTITY = 999
UNREAD_LINES = 300  # past this, a list is refused whole
DECK_CARDS = 1500  # different cards in a saved deck, so that its exports stay within the above
NOTES_LENGTH = 20_000
TAGS, TAG_LENGTH = 10, 30
COLLECTION_BYTES = 6 * MB
COLLECTION_LINES = 60_000
OWNED_COPIES = 99_999
SNAPSHOTS = 100  # named versions of one deck
PRINTED_CARDS = 270

CAMPAIGN_ENTRIES = 5000
CAMPAIGN_RECORDS = 10_000  # the entries, with their corrections and retractions
CAMPAIGN_LOG_BYTES = 4 * MB  # so that every export can be imported again
CAMPAIGN_FILE_BYTES = 7 * MB
CAMPAIGN_FILE_DEPTH = 8
CAMPAIGN_TEXT_LENGTH = 5000

PLAYER_NAME_LENGTH = 40  # at a table
TABLE_DEVICES = 50

QUERY_LENGTH = 500
QUERY_DEPTH = 10

SEATS = 12
MATCH_STEPS = 20_000
STEPS_A_REQUEST = 3000
PLAYTEST_GAMES = 1000
PLAYTEST_OPPONENTS = 12
PLAYTESTS_RUNNING_A_USER, PLAYTESTS_RUNNING = 2, 20
PLAYTESTS_KEPT = 100  # for one user

CATALOGUE_FILE_BYTES = 64 * MB
UNZIPPED_BYTES = 512 * MB
ZIP_ENTRIES = 20_000
SHEET_LINES = 50_000  # in one table of cards
PACK_FILE_BYTES, PACK_BYTES = 2 * MB, 8 * MB  # unzipped
PACK_TOML_BYTES = 256 * KB
PACK_FILES = 200
PACK_CARDS = 5000
PACK_RULES = 2000  # and as many glossary terms
PACK_DEPTH = 10  # of tables and lists in a TOML file
PACK_TEXT_LENGTH = 5000  # a value in a TOML file, or a line of the rulebook

# Requests allowed from one address, and the window in seconds. A game night behind one router
# must stay well inside them.
RATES = {
    "sign-in": (60, 300),  # wrong passwords
    "sign-up": (100, 3600),
    "reset": (20, 3600),
    "costly": (1200, 600),  # repairs and imports
    "download": (120, 3600),  # of all a user's data
    "guest": (600, 3600),
    "match": (2000, 3600),
    "playtest": (120, 3600),
    "table": (300, 3600),  # new tables
    "table-code": (40, 600),  # wrong codes
}


def rate_limits(setting: str) -> dict[str, tuple[int, int]]:
    """Reads CARDSITE_RATE_LIMITS: `off`, or changes such as `sign-in=10/60,guest=off`."""
    if setting.strip().lower() == "off":
        return {}
    rates = dict(RATES)
    for change in setting.replace(",", " ").split():
        name, _, rate = change.partition("=")
        count, _, seconds = rate.partition("/")
        if name in RATES and rate == "off":
            rates.pop(name, None)
        elif name in RATES and count.isdecimal() and seconds.isdecimal() and int(seconds):
            rates[name] = (int(count), int(seconds))
        else:
            raise ImproperlyConfigured(
                f"CARDSITE_RATE_LIMITS: can't read {change!r}. Write NAME=COUNT/SECONDS or "
                f"NAME=off, where NAME is one of: {', '.join(RATES)}."
            )
    return rates
