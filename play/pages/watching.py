"""Plays a scenario on a rule's page. It writes nothing, and hides nothing: it is a lesson."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite import limits
from cardsite.http import number, wants_fragment
from games import registry
from games.engine.base import AnyEngine
from games.engine.board import Board
from games.engine.scenarios import Playback, Scenario, every_scenario, play_scenario
from play.board import words
from play.board.options import options_of
from play.board.pieces import Pieces
from play.board.table import Place, Table
from play.pages.matches import full_face
from rules.languages import with_names
from rules.library import GameContent, get_game
from rules.reference.examples import is_offered

OPENING = "This is the table as it starts. In an example, no card is hidden."


def _played(game: GameContent, scenario_id: str) -> tuple[AnyEngine, Scenario, Playback]:
    engine, scenario = registry.engine(game.slug), every_scenario(game.slug).get(scenario_id)
    if engine is None or scenario is None:
        raise Http404("There is no such example.")
    if not is_offered(game, scenario):
        raise Http404("This example needs the publisher's cards, imported in English.")
    find = game.catalogue.find if scenario.imported else None
    playback = game.memo(("playback", scenario_id), lambda: play_scenario(engine, scenario, find))
    return engine, scenario, playback


def _idle_places(boards: list[Board]) -> set[Place]:
    """Zones that stay empty, and unlisted piles that never change, would only take up room."""
    sizes: dict[Place, set[int]] = {}
    for zone in (zone for board in boards for zone in board.zones):
        sizes.setdefault((zone.key, zone.seat), set()).add(zone.size)
    used = {
        (zone.key, zone.seat)
        for board in boards
        for zone in board.zones
        if any(piece.card or piece.icons or piece.face_down for piece in zone.pieces)
    }
    return {place for place, seen in sizes.items() if len(seen) == 1} - used


@require_safe
@vary_on_headers("HX-Request", "HX-Target")
def watch(request: HttpRequest, slug: str, scenario_id: str) -> HttpResponse:
    game = get_game(slug)
    engine, scenario, playback = _played(game, scenario_id)
    frames = playback.frames
    boards = [playback.opening, *(frame.board for frame in frames[:-1]), playback.closing]
    step = number(request.GET.get("step"), 0, 0, len(frames))
    strides = {"step": min(step + 1, len(frames)), "back": max(step - 1, 0), "start": 0}
    step = strides.get(request.GET.get("go", ""), step)
    frame, key = frames[step - 1] if step else None, f"watch-{slugify(scenario.id)}"
    table = Table(
        engine.layout,
        Pieces(game, playback.faces, playback.names),
        board=boards[step] if frames else playback.closing,
        before=boards[max(step - 1, 0)],
        active=frame.seat if frame else None,
        left_out=_idle_places(boards),
        prefix=key,
    )
    is_last = step == len(frames)
    question = playback.question if is_last else None
    worded = partial(with_names, game, cards=playback.faces.values())
    result = playback.result if is_last else None
    is_co_op = scenario.mode in game.spec.co_op_modes
    context = {
        "game": game,
        "scenario": scenario,
        "key": key,
        "url": request.path,
        "step": step,
        "steps": len(frames),
        "frame": frame,
        "sentence": worded(frame.secret or frame.text) if frame else OPENING,
        "rule": words.short_rule(game, frame.rule) if frame else "",
        "table": table.html(),
        "question": question,
        "prompt": question and worded(question.prompt),
        "options": question and options_of(question.options, playback.closing, worded=worded),
        "refusal": worded(scenario.refusal) if is_last else "",
        "asked": playback.question and playback.names[playback.question.seat],
        "headline": result and words.headline(result, playback.names, is_co_op),
        "rules": list(filter(None, map(game.rule, scenario.rules))),
    }
    part = "#stage" if request.headers.get("HX-Target") == key else "#player"
    return render(request, f"play/watch.html{part if wants_fragment(request) else ''}", context)


@require_safe
def card(request: HttpRequest, slug: str, scenario_id: str) -> HttpResponse:
    game, code = get_game(slug), request.GET.get("code", "")[: limits.QUERY_LENGTH]
    return full_face(game, code, _played(game, scenario_id)[2].faces.get(code))
