"""The API's `?lang=`. No cookie or header changes what the API answers."""

from contextlib import AbstractContextManager

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from cardsite.api import BadInput
from rules.languages.reader import ENGLISH, LANGUAGES, known_language, reading_in, unknown_language

LANG = OpenApiParameter(
    "lang",
    enum=[*LANGUAGES],
    description="The language of cards. What the site lacks in it stays English.",
)


def in_asked_language(request: Request) -> AbstractContextManager[None]:
    asked = request.query_params.get("lang") or ENGLISH
    if not (language := known_language(asked)):
        raise BadInput(unknown_language(asked))
    return reading_in(language)
