"""Where a chart's bars and labels go. `decks/parts/chart.html` draws them as SVG."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from decks.statistics import COST_LABELS, Chart

WIDTH, LINE = 320, 16


class Bar(NamedTuple):
    series: int
    x: float
    y: float
    width: float
    height: float


class Label(NamedTuple):
    text: str
    x: float
    y: float
    style: str  # a class in decks.css


class Layout(NamedTuple):
    title: str
    spoken: str
    bars: tuple[Bar, ...]
    labels: tuple[Label, ...]
    height: int
    floor: int = 0  # where columns stand
    legend: tuple[str, ...] = ()
    width: int = WIDTH


def lay_out(chart: Chart, height: int = 130) -> Layout:
    return _columns(chart, height) if chart.labels == COST_LABELS else _rows(chart)


def draw(chart: Chart, height: int = 130) -> SafeString:
    return render_to_string("decks/parts/chart.html", {"chart": lay_out(chart, height)})


def _spoken(chart: Chart) -> str:
    series = (
        f"{name}: "
        + ", ".join(f"{n} at {at}" for at, n in zip(chart.labels, values, strict=True) if n)
        for name, values in chart.series.items()
    )
    return f"{chart.title}. {'; '.join(series)}"


def _columns(chart: Chart, height: int) -> Layout:
    series, floor = list(chart.series.values()), height - LINE
    scale = (floor - LINE) / max(1, *map(max, series))
    slot = WIDTH // len(chart.labels)
    width, style = (slot - 6) / len(series), "fine" if len(series) > 1 else "value"
    bars, labels = [], []
    for place, text in enumerate(chart.labels):
        labels.append(Label(text, (place + 0.5) * slot, height - 2, "axis"))
        for number, values in enumerate(series):
            if values[place] > 0:
                left, tall = round(place * slot + 3 + number * width), round(values[place] * scale)
                bars.append(Bar(number, left, floor - tall, round(width - 1), tall))
                middle = left + round(width - 1) / 2
                labels.append(Label(str(values[place]), middle, floor - tall - 3, style))
    legend = () if list(chart.series) == ["Cards"] else tuple(chart.series)
    return Layout(chart.title, _spoken(chart), tuple(bars), tuple(labels), height, floor, legend)


def _rows(chart: Chart) -> Layout:
    [values], left, step = chart.series.values(), 118, 24
    scale, bars, labels = (WIDTH - left - 30) / max(1, *values), [], []
    for place, (text, value) in enumerate(zip(chart.labels, values, strict=True)):
        top, length = place * step, round(value * scale)
        bars.append(Bar(0, left, top + 3, length, 16))
        labels.append(Label(text[:19], 0, top + 15, "start"))
        labels.append(Label(str(value), left + length + 5, top + 15, "start"))
    return Layout(chart.title, _spoken(chart), tuple(bars), tuple(labels), len(values) * step)
