"""The site for any WSGI server. `serve` runs it behind `cardsite.gateway`."""

import os
from io import BytesIO
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler

from cardsite import limits


class _Handler(WSGIHandler):
    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        """Django takes a body of no stated length for an empty one."""
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ and not environ.get("CONTENT_LENGTH")
        if is_chunked and environ.get("wsgi.input_terminated"):
            body = environ["wsgi.input"].read(limits.REQUEST_BYTES + 1)
            environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        return super().__call__(environ, start_response)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)
application = _Handler()
