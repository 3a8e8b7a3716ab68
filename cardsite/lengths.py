"""Counts before it reads. Serializers check each item of a list, and only then its length."""

import re
from collections.abc import Mapping
from typing import Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.fields import Field
from rest_framework.serializers import Serializer

LIST_ITEMS = 1000  # where a field states no `max_length`; as many as Django allows a form
JSON_VALUES = 20_000  # in one body; 8 MB of empty lists would take 200 MB to hold
_TOKEN = re.compile(rb'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?|[\[\]{},]', re.DOTALL)


def refuse_long_lists(serializer: Serializer[Any]) -> None:
    """Call it before `is_valid`. It covers lists and dictionaries, at any depth."""
    data = serializer.initial_data
    if not isinstance(data, Mapping):
        return
    for name, field in serializer.fields.items():
        if most := _limit_passed(field, data.get(name)):
            raise ValidationError({name: [f"Ensure this field has no more than {most} elements."]})


def _limit_passed(field: Field[Any, Any, Any, Any], value: object) -> int | None:
    if field.read_only or not isinstance(value, list | dict):
        return None
    stated = getattr(field, "max_length", None) if hasattr(field, "child") else None
    if len(value) > (most := stated or LIST_ITEMS):
        return most
    if isinstance(field, Serializer) and isinstance(value, dict):
        parts = [(each, value.get(name)) for name, each in field.fields.items()]
    elif hasattr(field, "child"):
        parts = [(field.child, v) for v in (value.values() if isinstance(value, dict) else value)]
    else:
        return None
    return next(filter(None, (_limit_passed(*part) for part in parts)), None)


def refuse_crowded_json(body: bytes) -> None:
    """Call it before decoding. The error names the field in which the count ran out."""
    if sum(map(body.count, (b",", b"[", b"{"))) <= JSON_VALUES:
        return
    depth, values, name = 0, 0, b""
    for number, token in enumerate(_TOKEN.finditer(body)):
        mark = body[token.start()]
        depth += (mark in b"[{") - (mark in b"]}")
        values += mark in b"[{,"
        if depth == 1 and token[2]:
            name = token[1][1:-1][:100]
        # Valid JSON has at most a key, a text and a closing bracket for each.
        if values > JSON_VALUES or number > 4 * JSON_VALUES:
            detail = f"Too many items. A request may hold at most {JSON_VALUES:,} values in all."
            if name and depth > 1:
                raise ValidationError({name.decode(errors="replace"): [detail]})
            raise ParseError(detail)
