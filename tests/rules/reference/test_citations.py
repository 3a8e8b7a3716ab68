"""Every rule id cited anywhere resolves. Parsing a rulebook checks its own links and glossary."""

import ast
import re
import tomllib

import pytest

from games import registry

ROOT = registry.ROOT.parent
SHARED_CODE = ("games/engine", "cardsite", "rules", "decks", "play", "companions", "campaigns")
DOTTED = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+")
FILE_NAME = re.compile(r".*\.(toml|json|csv|zip|md|svg|txt|py|com|org|io|gg|re)")
IN_TEMPLATES = re.compile(r"""(?:rule_link \S+ ["']|rules/#?)([a-z]+\.[a-z0-9.-]+)(?=["'/])""")


def in_data(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from [name] if key == "notes" and DOTTED.fullmatch(name) else ()
            yield from in_data(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from in_data(inner, key)
    # A card's effect may have a `rule` of another kind, and a mission's rules may be sentences.
    elif isinstance(value, str) and "." in value and " " not in value:
        yield from [value] if key.endswith(("rule", "rules", "start_with")) else ()


def named_in_code(tree):
    """What is passed as a rule: `rule=...`, or first to a Step or a Choice."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        given = [each.value for each in call.keywords if (each.arg or "").endswith("rule")]
        given += call.args[:1] if getattr(call.func, "id", "") in ("Step", "Choice") else []
        yield from (each.value for each in given if isinstance(each, ast.Constant) and each.value)


def in_code(tree):
    """In a game's code, any string in the shape of an id is one, however it reaches a step."""
    yield from named_in_code(tree)
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and DOTTED.fullmatch(text) and not FILE_NAME.fullmatch(text):
            yield text


def citations(slug):
    folder = registry.folder(slug)
    for path in folder.rglob("*.toml"):
        yield from ((path, cited) for cited in in_data(tomllib.loads(path.read_text("utf-8"))))
    for path in folder.rglob("*.py"):
        yield from ((path, cited) for cited in in_code(ast.parse(path.read_text("utf-8"))))
    engine = registry.engine(slug)
    for mode in engine.modes if engine else ():
        cited = (mode.rule, *(setting.rule for setting in mode.settings))
        yield from ((folder / mode.slug, each) for each in cited if each)


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_id_in_a_games_data_and_code_resolves(slug):
    cited, rules = set(citations(slug)), registry.rulebook(slug).rules
    assert {path.suffix for path, _ in cited} >= {".toml", ".py"}
    assert {
        (str(path.relative_to(ROOT)), each) for path, each in cited if each not in rules
    } == set()


def test_an_id_in_shared_code_or_a_template_resolves_in_every_game():
    cited = set()
    for folder in SHARED_CODE:
        for path in (ROOT / folder).rglob("*.py"):
            cited |= set(named_in_code(ast.parse(path.read_text("utf-8"))))
        for path in (ROOT / folder).rglob("*.toml"):
            cited |= set(in_data(tomllib.loads(path.read_text("utf-8"))))
    for path in (ROOT / "templates").rglob("*.html"):
        in_template = IN_TEMPLATES.findall(path.read_text("utf-8"))
        cited |= {each for each in in_template if not each.endswith((".html", ".css", ".js"))}
    for slug in registry.slugs():
        assert cited - set(registry.rulebook(slug).rules) == set(), slug


def test_the_scan_sees_each_way_of_citing():
    code = 'Step("a", 0); cap(rule="b"); WHY = {1: "c.d"}; read("cards.toml")'
    assert set(in_code(ast.parse(code))) == {"a", "b", "c.d"}
    data = 'win_rule = "a.a"\nx = [{rules = ["b.b", "Not this."]}]\nnotes = {"c.d" = "", Noon = ""}'
    assert set(in_data(tomllib.loads(data))) == {"a.a", "b.b", "c.d"}
    template = '{% rule_link game "a.b" %} <a href="{{ game.url }}rules/c.d/">'
    assert IN_TEMPLATES.findall(template) == ["a.b", "c.d"]
