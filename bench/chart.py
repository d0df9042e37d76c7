"""Draws how many times faster than each peer Petri is, as an SVG bar chart."""

import html
import math
import pathlib
from dataclasses import dataclass
from itertools import groupby

ROW = 18
LABELS = 330
# The scale is logarithmic, with this many pixels for each doubling.
OCTAVE = 48
TICKS = [2**power for power in range(-1, 8)]


@dataclass
class Lead:
    group: str
    work: str
    peer: str
    times: float


def place(times: float) -> float:
    return LABELS + OCTAVE * math.log2(min(max(times, TICKS[0]), TICKS[-1]) / TICKS[0])


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{html.escape(words)}</text>'


def draw(leads: list[Lead], path: pathlib.Path) -> None:
    bars = []
    y = 2 * ROW
    for group, members in groupby(leads, key=lambda lead: lead.group):
        y += ROW + ROW // 2
        bars.append(text(8, y, group, 'font-weight="bold"'))
        for lead in sorted(members, key=lambda lead: lead.times):
            y += ROW
            left, right = sorted((place(1), place(lead.times)))
            colour = "#2a7f62" if lead.times >= 1 else "#b5402f"
            bars += [text(LABELS - 8, y, f"{lead.work}, beside {lead.peer}", 'text-anchor="end"'),
                     f'<rect x="{left:.0f}" y="{y - 11}" width="{right - left:.0f}" height="13" '
                     f'fill="{colour}"/>',
                     text(right + 4, y, f"{lead.times:.1f}")]
    width, height = place(TICKS[-1]) + 40, y + ROW
    axis = [f'<path d="M{place(tick):.0f} {2 * ROW + 6}V{height}" stroke="#ddd"/>'
            + text(place(tick), 2 * ROW, f"{tick:g}×", 'text-anchor="middle"') for tick in TICKS]
    path.write_text("\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height}" '
        f'width="{width:.0f}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(8, ROW, "How many times faster Petri is, on one thread", 'font-size="14"'),
        *axis, *bars, "</svg>\n"]), encoding="utf-8")
