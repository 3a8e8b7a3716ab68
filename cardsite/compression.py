"""The site uses Django's middleware. These names are for programs that import them."""

from django.middleware.gzip import GZipMiddleware

SMALLEST = 200  # bytes: Django sends less than this as it is


class QuickGZipMiddleware(GZipMiddleware):
    pass
