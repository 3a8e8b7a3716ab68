"""What other programs may use: public Python names and parameters, command flags and page routes.

Each is a line of text. `python -m tests.releases.surface` prints those of the checkout it runs in.
"""

import ast
import dis
import inspect
import os
import re
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class

PACKAGES = ("campaigns", "cardsite", "companions", "decks", "games", "play", "rules")
# Importing these runs them.
PROGRAMS = ("__main__", "migrations")
# Its database driver is optional.
OPTIONAL = "cardsite.postgres.base"
Parameter = inspect.Parameter


def python_names():
    root = Path(import_module("cardsite").__file__).parent.parent
    for path in sorted(path for each in PACKAGES for path in (root / each).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        if set(parts) & set(PROGRAMS) or module == OPTIONAL:
            continue
        for name in sorted(_defined_in(path)):
            thing = getattr(import_module(module), name)
            yield f"python {module} {name}{_parameters(thing)}"
            if inspect.isclass(thing) and thing.__module__ == module:
                for member in sorted(_members(thing)):
                    method = getattr(thing, member, None)
                    shape = _parameters(method) if inspect.isroutine(method) else ""
                    yield f"python {module} {name}.{member}{shape}"


def command_flags():
    for name, app in sorted(get_commands().items()):
        if app.split(".")[0] in PACKAGES:
            for action in load_command_class(app, name).create_parser("cardsite", name)._actions:
                for flag in action.option_strings or [action.dest.upper()]:
                    yield f"command {name} {flag}"
                    yield from (f"command {name} {flag}={each}" for each in action.choices or ())


def page_routes():
    from tests.site.routes import patterns

    return (f"page /{re.sub(r'<[^>]+>', '*', route)}" for route in patterns())


def broken(line):
    """How today's code breaks the promise of a `python` line, or None if it keeps it."""
    _, module, name, shape = re.fullmatch(r"(\w+) (\S+) ([\w.]+)(\(.*\))?", line).groups()
    owner, _, member = name.partition(".")
    try:
        thing = getattr(import_module(module), owner)
    except (ImportError, AttributeError):
        return "is gone"
    if member and not hasattr(thing, member):
        return None if any(member in _members(each) for each in thing.__mro__) else "is gone"
    thing = getattr(thing, member) if member else thing
    if shape and not accepts(thing, re.findall(r"[^(), ]+", shape)):
        return f"is now {_parameters(thing)}"
    return None


def accepts(function, promised):
    """Whether each call that fitted the promised parameters still fits, with the same meaning."""
    signature = inspect.signature(function)
    stars = (place for place, each in enumerate(promised) if each.startswith("*"))
    ordered = [each.rstrip("=") for each in promised[: next(stars, None)]]
    named = [each for each in promised if not each.startswith("*")]
    try:
        signature.bind(**{each: each for each in named if not each.endswith("=")})
        signature.bind(**{each.rstrip("="): each for each in named})
        given = signature.bind_partial(*ordered).arguments
    except TypeError:
        return promised == re.findall(r"[^(), ]+", _parameters(function))
    kinds = {each.kind for each in signature.parameters.values()}
    return (
        all(name == value for name, value in given.items() if value in ordered)
        and ("*args" not in promised or Parameter.VAR_POSITIONAL in kinds)
        and ("**kwargs" not in promised or Parameter.VAR_KEYWORD in kinds)
    )


def _defined_in(path):
    names = set()
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.ImportFrom):
            names |= {each.name for each in node.names if each.asname == each.name}
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                parts = getattr(target, "elts", [target])
                names |= {each.id for each in parts if isinstance(each, ast.Name)}
    return {name for name in names if not name.startswith("_")}


def _members(kind):
    """Those that the class itself declares, or sets when it is made."""
    names = {*vars(kind), *vars(kind).get("__annotations__", ())}
    if inspect.isfunction(maker := vars(kind).get("__init__")):
        names |= {
            each.argval for each in dis.get_instructions(maker) if each.opname == "STORE_ATTR"
        }
    return {name for name in names if not name.startswith("_")}


def _parameters(thing):
    """`(game, codes, *, owner=)`, where `=` marks a default."""
    if not (inspect.isroutine(inspect.unwrap(thing)) or inspect.isclass(thing)):
        return ""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # a descriptor, or built in
        return ""
    words = []
    for each in parameters:
        if each.kind == Parameter.KEYWORD_ONLY and not any(w.startswith("*") for w in words):
            words.append("*")
        stars = {Parameter.VAR_POSITIONAL: "*args", Parameter.VAR_KEYWORD: "**kwargs"}
        words.append(stars.get(each.kind) or each.name + "=" * (each.default is not each.empty))
    return f"({', '.join(words)})"


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    print(*python_names(), *command_flags(), *page_routes(), sep="\n")
