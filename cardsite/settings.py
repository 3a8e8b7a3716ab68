import os
from pathlib import Path

import django_stubs_ext

from cardsite import environment, limits

# Lets annotations such as ModelAdmin[Card] run.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("CARDSITE_DEBUG")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *environment.words("CARDSITE_ALLOWED_HOSTS")]
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
RATE_LIMITS = limits.rate_limits(os.environ.get("CARDSITE_RATE_LIMITS", ""))

# Behind a reverse proxy that ends HTTPS: see docs/deployment.md.
PROXIES = environment.number("CARDSITE_PROXIES", 0)
CSRF_TRUSTED_ORIGINS = environment.origins("CARDSITE_TRUSTED_ORIGINS")
if environment.flag("CARDSITE_HTTPS"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = environment.number("CARDSITE_HSTS_SECONDS", 365 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "cardsite",
    "cardsite.accounts",
    "cardsite.once",
    "rules",
    "rules.one_offs",
    "rules.services",
    "decks",
    "play",
    "companions",
    "campaigns",
    "events",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "rules.services.middleware.ServicesMiddleware",
    "cardsite.middleware.GuardMiddleware",
    "cardsite.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "cardsite.accounts.cookies.CarryOverMiddleware",
    "cardsite.once.middleware.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "cardsite.accounts.stale_pages.SignedOutMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "rules.languages.middleware.CardLanguageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "cardsite.urls"
WSGI_APPLICATION = "cardsite.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "cardsite.templatetags.ui",
                "cardsite.templatetags.components",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "cardsite.accounts.stale_pages.context",
            ],
        },
    }
]

FORM_RENDERER = "cardsite.forms.Renderer"

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "cardsite.static_files.VersionedStorage"},
}
# Files are served from the packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 7 * 24 * 3600

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["cardsite.accounts.authentication.Backend"]
SESSION_ENGINE = "django.contrib.sessions.backends.db"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "/decks/"
LOGOUT_REDIRECT_URL = "/"
# A guest has nothing but this cookie, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 3600
COOKIE_PREFIX = environment.cookie_prefix(SECRET_KEY, DATABASES["default"])
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}_session", f"{COOKIE_PREFIX}_csrf"
MESSAGE_STORAGE = "cardsite.accounts.cookies.MessageStorage"
CSRF_FAILURE_VIEW = "cardsite.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
FILE_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES

EMAIL = environment.email()
EMAIL_HOST, EMAIL_PORT = EMAIL.host, EMAIL.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = EMAIL.user, EMAIL.password
EMAIL_USE_TLS, EMAIL_USE_SSL, EMAIL_TIMEOUT = (
    EMAIL.scheme == "smtp+tls",
    EMAIL.scheme == "smtps",
    20,
)
DEFAULT_FROM_EMAIL = os.environ.get("CARDSITE_EMAIL_FROM", "cardsite@localhost")

USE_I18N = False
TIME_ZONE = environment.time_zone()

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "cardsite.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["cardsite.json.Renderer"],
    "DEFAULT_PARSER_CLASSES": ["cardsite.json.Parser"],
    "DEFAULT_PAGINATION_CLASS": "cardsite.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,  # the schema describes the routes
    "PAGE_SIZE": 50,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    # `format` is a deck's format here, never a renderer's.
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardsite API",
    "DESCRIPTION": "Reading and validating need no login. To write, get a token from "
    "`POST /api/v1/guests/` or your account page, and send `Authorization: Token KEY`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
}

# With debug off, Django's default logging would hide errors from the owner's terminal.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["console"], "level": "ERROR", "propagate": False}},
}
