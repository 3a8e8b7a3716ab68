"""A table's code: short enough to say across the room, and forgiving of how it is typed."""

import re
import secrets

LENGTH = 5
ALPHABET = "0123456789ACDEFHJKMNPRTVWXY"
_LOOK_ALIKES = str.maketrans("OQILZSGBU", "00112568V")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The code that was meant, or "" if the text can't be one."""
    code = re.sub(r"[\s_.-]", "", typed[:50]).upper().translate(_LOOK_ALIKES)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""
