import gc
import multiprocessing
import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from granian import Granian
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from cardsite import console, environment, network, prepare, worker

EVERY_ADDRESS = ("0.0.0.0", "::")
_BUFFER_BYTES = 64 * 1024  # for each connection, and so the most that its headers may take


class Command(BaseCommand):
    help = "Serves the site. With --host 0.0.0.0, also for phones on the same network."
    requires_system_checks: list[str] = []
    application = "cardsite.wsgi:application"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 2))

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        host = "127.0.0.1" if host == "localhost" else host
        self.check_free(host, port)
        self.announce(host, port)
        call_command("load_content", hints=True)
        # Where forking is safe, the workers share one import of the site, and start at once.
        forks = sys.platform == "linux"
        if forks:
            worker.load(self.application)
        gc.freeze()
        gc.enable()
        prepare.disconnect()
        multiprocessing.set_start_method("fork" if forks else "spawn", force=True)
        Granian(
            self.application,
            address=host,
            port=port,
            interface=Interfaces.ASGINL,
            workers=workers,
            backpressure=512,
            http1_settings=HTTP1Settings(max_buffer_size=_BUFFER_BYTES),
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        ).serve(target_loader=worker.start_behind_gateway)

    def check_free(self, host: str, port: int) -> None:
        """Granian would share a port with another server, and each would get half the requests."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            raise CommandError(
                f"Can't listen on {host} port {port}: {error}. Try another --port or --host."
            ) from error

    def announce(self, host: str, port: int) -> None:
        named = f"[{host}]" if ":" in host else host
        allowed = [*environment.words("CARDSITE_ALLOWED_HOSTS"), named]
        if host not in EVERY_ADDRESS:
            self.stdout.write(f"Cardsite is at http://{named}:{port}/")
        else:
            addresses = network.local_addresses()
            allowed += [*addresses, *network.local_names()]
            self.stdout.write(f"Cardsite is at http://127.0.0.1:{port}/")
            self.invite_phones([f"http://{address}:{port}/" for address in addresses])
        self.stdout.flush()
        # A forked worker keeps these settings, and a spawned one reads the environment.
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *allowed]
        os.environ["CARDSITE_ALLOWED_HOSTS"] = ",".join(allowed)

    def invite_phones(self, urls: list[str]) -> None:
        if not urls:
            self.stdout.write("This machine is on no network, so phones can't reach it yet.")
            return
        self.stdout.write(f"On a phone on the same network, open {' or '.join(urls)}")
        self.stdout.flush()
        code = segno.make(urls[0], micro=False)
        if console.can_show("▀▄█"):
            code.terminal(compact=True, border=2)
        elif sys.stdout.isatty():
            code.terminal(border=2)  # in colours, which a file wouldn't show
