"""Django's database sessions, for settings and programs that name this module."""

from django.contrib.sessions.backends.db import SessionStore as SessionStore
