"""The API's JSON, through msgspec: it is faster, and encodes our structs as they are."""

from collections.abc import Mapping
from typing import IO, Any

import msgspec
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from cardsite import lengths

# DRF's messages are subclasses of str, which msgspec refuses; join gives a plain one.
_encoder = msgspec.json.Encoder(enc_hook=lambda value: "".join([str(value), ""]))


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else _encoder.encode(data)


class Parser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read().removeprefix(b"\xef\xbb\xbf")
        lengths.refuse_crowded_json(body)
        try:
            return msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ParseError(f"The body is not valid JSON in UTF-8: {error}") from error
        except RecursionError as error:
            raise ParseError("The body is nested too deeply.") from error
