"""The floor: a Django view with no middleware that returns a constant, on Granian's WSGI server.

It stands outside our gateway, whose cost would otherwise raise the floor and flatter every ratio.
"""

import argparse
import os

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.urls import path
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from cardsite import environment


def constant(request: HttpRequest) -> HttpResponse:
    return HttpResponse(b"ok")


urlpatterns = [path("healthz", constant)]

os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
django.setup()
settings.MIDDLEWARE, settings.ROOT_URLCONF = [], "benchmarks.floor"
application = WSGIHandler()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--workers", type=int)
    Granian(
        "benchmarks.floor:application",
        interface=Interfaces.WSGI,
        blocking_threads=environment.THREADS,
        log_level=LogLevels.error,
        **vars(parser.parse_args()),
    ).serve()
