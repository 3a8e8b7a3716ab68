import atexit
import os
import shutil
import tempfile

# Tests never touch the user's data folder, nor a database or mail server they didn't ask for.
os.environ["CARDSITE_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="cardsite-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for name in ("EMAIL_URL", "HTTPS", "PROXIES", "RATE_LIMITS", "SECRET_KEY"):
    os.environ.pop(f"CARDSITE_{name}", None)
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and locks behave as they do when serving.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client would list every static file first.
WHITENOISE_AUTOREFRESH = True
