"""The background process. The site starts it when there is work, and it ends when there is none."""

import os
import sys

import django

NICENESS = 15
BELOW_NORMAL_PRIORITY_CLASS = 0x4000

if sys.platform == "win32":
    from ctypes import windll

    windll.kernel32.SetPriorityClass(-1, BELOW_NORMAL_PRIORITY_CLASS)
else:
    os.nice(NICENESS)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
server = os.getppid()
django.setup()

from play.playtests.runner import run_queue  # noqa: E402

run_queue(lambda: os.getppid() == server, lingers=True)
