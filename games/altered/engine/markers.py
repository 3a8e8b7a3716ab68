"""What effects do with Terrain Markers."""

from collections.abc import Sequence

from games.altered.engine.queries import presence
from games.altered.engine.resolving import action
from games.altered.engine.speech import Order, Terrains, region_name
from games.altered.engine.state import NOWHERE, TERRAIN_BITS, Marker
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import Effect
from games.engine.events import Asking, Choice, Option, Step

_RULE = "adventure.terrain-markers"


@action("gain_markers")
def _gain_markers(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    table.state.markers += [Marker(bits, seat=cause.seat) for bits in TERRAIN_BITS.values()]
    text = "{0}{who} starts with a Forest, a Mountain and a Water Terrain Marker."
    yield Step(_RULE, cause.seat, text, (table.says(cause),))
    return True


def _markers_for(table: Table, cause: Cause, effect: Effect) -> list[Marker]:
    """The Markers that an effect could put on a region."""
    state = table.state
    if state.arena:
        return []
    if effect.what == "own":
        return [each for each in state.markers if (each.seat, each.region) == (cause.seat, NOWHERE)]
    bits = [TERRAIN_BITS[effect.what]] if effect.what else list(TERRAIN_BITS.values())
    if effect.do == "move_marker":
        return [each for each in state.markers if each.terrains in bits and each.region != NOWHERE]
    return [Marker(each) for each in bits]


def marker_options(table: Table, cause: Cause, effect: Effect) -> dict[Option, Marker]:
    state = table.state
    regions = [region for region, shown in enumerate(state.revealed) if shown]
    if effect.do == "move_marker":
        regions = [state.region_of(place) for place in presence(table, cause.last)]
    markers = _markers_for(table, cause, effect)
    return {
        ("marker", marker.terrains, marker.region, region): marker
        for marker in markers
        for region in regions
    }


@action("mark", "move_marker")
def _place_marker(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    state, says, ways = table.state, table.says(cause), marker_options(table, cause, effect)
    if not ways:
        yield Step(_RULE, cause.seat, "{0}there is no Terrain Marker to put down.", (says,))
        return False
    options: Sequence[Option] = list(ways)
    option = options[0]
    if len(options) > 1:
        option = yield Choice(
            _RULE, cause.seat, "marker", "{0}{1}.", options, (says, Order(effect))
        )
    marker, region = ways[option], option[3]
    others = [each for each in state.markers if each is not marker]
    state.markers = [*others, Marker(marker.terrains, region, marker.seat)]
    text = "{0}{who} puts a {1} Terrain Marker on {2}, which now has that terrain alone."
    yield Step(_RULE, cause.seat, text, (says, Terrains(marker.terrains), region_name(region)))
    return True
