"""A response, kept so that it can be given again."""

import zlib

import msgspec
from django.http import HttpResponse


class Answer(msgspec.Struct, frozen=True):
    status: int
    headers: dict[str, str]
    cookies: dict[str, tuple[str, dict[str, str | int | bool]]]  # the value, and its attributes
    content: bytes

    @classmethod
    def of(cls, response: HttpResponse) -> "Answer":
        cookies = {name: (each.value, dict(each)) for name, each in response.cookies.items()}
        return cls(response.status_code, dict(response.headers), cookies, response.content)

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "Answer":
        return msgspec.msgpack.decode(zlib.decompress(packed), type=cls)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))

    def response(self) -> HttpResponse:
        """Without the cookies: see `set_cookies`."""
        headers = {**self.headers, "Idempotent-Replayed": "true"}
        return HttpResponse(self.content, status=self.status, headers=headers)

    def set_cookies(self, response: HttpResponse) -> None:
        for name, (value, attributes) in self.cookies.items():
            response.cookies[name] = value
            response.cookies[name].update(attributes.items())  # type: ignore[arg-type]
