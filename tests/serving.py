"""Runs the real `cardsite` command, on loopback and with a database of its own."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx

ROOT = Path(__file__).resolve().parent.parent
POSTGRES = os.environ.get("TEST_DATABASE_URL", "")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def new_postgres_database():
    import psycopg

    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


class Site:
    """It uses PostgreSQL when TEST_DATABASE_URL is set, unless given `DATABASE_URL=""`."""

    serve = (sys.executable, "-m", "cardsite", "serve")

    def __init__(self, folder, workers=2, **environment):
        self.folder, self.workers, self.port = Path(folder), workers, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        if "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = new_postgres_database() if POSTGRES else ""
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "cardsite.settings",
            "CARDSITE_DATA_DIR": str(folder),
            "CARDSITE_RATE_LIMITS": "off",
            **environment,
        }
        self.process = None

    def twin(self, folder=None, **environment):
        """Another server on this one's database."""
        shared = self.environment["DATABASE_URL"] or f"sqlite:///{self.folder}/cardsite.sqlite3"
        return Site(folder or self.folder, 1, DATABASE_URL=shared, **environment)

    def command(self, *arguments, **options):
        """Runs `cardsite ARGUMENTS` on this site's database."""
        return subprocess.run(
            [sys.executable, "-m", "cardsite", *map(str, arguments)],
            env=self.environment,
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=600,
            **options,
        )

    def start(self, *arguments):
        return self.launch(*arguments).wait()

    def launch(self, *arguments):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.serve, "--port", str(self.port), "--workers", str(self.workers), *arguments],
                env=self.environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def wait(self):
        deadline = time.monotonic() + 180
        with self.client() as client:
            while time.monotonic() < deadline and self.process.poll() is None:
                with suppress(httpx.TransportError):
                    if client.get("/healthz").is_success:
                        return self
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The site didn't start:\n{self.log.read_text()}")

    def stop(self):
        """Kills the server and its workers, with no chance to tidy up."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for _ in range(500):
            with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)

    def client(self, token=None):
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)

    def guest(self):
        """A client that writes through the API as a new guest."""
        with self.client() as client:
            return self.client(client.post("/api/v1/guests/").json()["token"])

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
