"""The floor: a Django view with no middleware that returns a constant, served as the site is."""

import os
import sys

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.urls import path


def constant(request: HttpRequest) -> HttpResponse:
    return HttpResponse(b"ok")


urlpatterns = [path("healthz", constant)]

os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
django.setup()
settings.MIDDLEWARE, settings.ROOT_URLCONF = [], "benchmarks.floor"
application = WSGIHandler()

if __name__ == "__main__":
    from cardsite.management.commands.serve import Command

    Command.application = "benchmarks.floor:application"
    Command().run_from_argv(["cardsite", "serve", *sys.argv[1:]])
