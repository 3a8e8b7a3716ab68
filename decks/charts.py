"""Draws charts as inline SVG. Their colours come from decks.css."""

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from decks.statistics import COST_LABELS, Chart

WIDTH, LINE = 320, 16


def draw(chart: Chart, height: int = 130) -> SafeString:
    return _columns(chart, height) if chart.labels == COST_LABELS else _rows(chart)


def _svg(chart: Chart, height: int, parts: list[str]) -> SafeString:
    spoken = "; ".join(
        f"{name}: "
        + ", ".join(f"{n} at {at}" for at, n in zip(chart.labels, values, strict=True) if n)
        for name, values in chart.series.items()
    )
    return mark_safe(
        f'<svg class="chart" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'aria-label="{escape(f"{chart.title}. {spoken}")}">{"".join(parts)}</svg>'
    )


def _columns(chart: Chart, height: int) -> SafeString:
    series, floor = list(chart.series.values()), height - LINE
    scale = (floor - LINE) / max(1, *map(max, series))
    slot = WIDTH / len(chart.labels)
    bar, parts = (slot - 6) / len(series), [f'<path d="M0 {floor}H{WIDTH}"/>']
    small = ' class="fine"' * (len(series) > 1)
    for place, label in enumerate(chart.labels):
        parts.append(
            f'<text class="axis" x="{(place + 0.5) * slot:g}" y="{height - 2}">{label}</text>'
        )
        for number, values in enumerate(series):
            if values[place] > 0:
                left, tall = place * slot + 3 + number * bar, values[place] * scale
                parts.append(
                    f'<rect class="s{number}" x="{left:.1f}" y="{floor - tall:.1f}" '
                    f'width="{bar - 1:.1f}" height="{tall:.1f}" rx="2"/>'
                    f'<text{small} x="{left + bar / 2:.1f}" y="{floor - tall - 3:.1f}">'
                    f"{values[place]}</text>"
                )
    drawing = _svg(chart, height, parts)
    if list(chart.series) == ["Cards"]:
        return drawing
    legend = format_html_join("", '<span class="s{}">{}</span>', enumerate(chart.series))
    return format_html('{}<p class="legend">{}</p>', drawing, legend)


def _rows(chart: Chart) -> SafeString:
    [values], left, step = chart.series.values(), 118, 24
    scale, parts = (WIDTH - left - 30) / max(1, *values), []
    for place, (label, value) in enumerate(zip(chart.labels, values, strict=True)):
        top, length = place * step, value * scale
        parts.append(
            f'<text class="start" x="0" y="{top + 15}">{escape(label[:19])}</text>'
            f'<rect class="s0" x="{left}" y="{top + 3}" width="{length:.1f}" height="16" rx="3"/>'
            f'<text class="start" x="{left + length + 5:.1f}" y="{top + 15}">{value}</text>'
        )
    return _svg(chart, len(values) * step, parts)
