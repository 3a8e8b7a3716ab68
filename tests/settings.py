import atexit
import fnmatch
import os
import shutil
import tempfile

# Tests never touch the user's data folder, nor a database, mail server or service they
# didn't ask for.
os.environ["CARDSITE_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="cardsite-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for name in ("EMAIL_URL", "HTTPS", "ONLINE", "PROXIES", "RATE_LIMITS", "SECRET_KEY"):
    os.environ.pop(f"CARDSITE_{name}", None)
for name in fnmatch.filter(os.environ, "CARDSITE_*_URL"):  # the games' services
    del os.environ[name]
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client would list every static file first.
WHITENOISE_AUTOREFRESH = True
