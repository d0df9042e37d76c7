# Made from src/session by the build target update_types.

from dataclasses import dataclass, field
from typing import NamedTuple, Optional


@dataclass(frozen=True)
class Find:
    """An object, and how many of it there are. A census's sample can be opened."""

    apgcode: str
    name: str
    count: int
    sample: str
    replay: Optional[str] = field(default=None, compare=False)
    catagolue_code: Optional[str] = field(default=None, compare=False)


@dataclass(frozen=True)
class PopulationRange:
    """The least and the most cells."""

    min: int
    max: int


@dataclass(frozen=True)
class RuleRange:
    """The least and the greatest rule in which a pattern behaves the same."""

    min: str
    max: str


@dataclass(frozen=True)
class Emission:
    """What a gun or a puffer sends one way, or leaves, in each period."""

    apgcode: str
    name: str
    count: int
    speed: str
    direction: str


@dataclass(frozen=True)
class GridFate:
    """What becomes of a pattern on its own grid."""

    kind: str
    lifespan: Optional[int]
    period: Optional[int]
    grid: str


@dataclass(frozen=True)
class Identity:
    """What a pattern is. What does not apply to its kind is absent or empty."""

    kind: str
    apgcode: str
    name: str
    period: Optional[int]
    displacement: Optional[tuple[int, ...]]
    speed: str
    lifespan: Optional[int]
    final_population: Optional[int]
    heat: Optional[float]
    objects: list[Find]
    reason: str
    population: Optional[PopulationRange] = field(default=None, compare=False)
    rule: Optional[str] = field(default=None, compare=False)
    rules: Optional[RuleRange] = field(default=None, compare=False)
    emits: Optional[list[Emission]] = field(default=None, compare=False)
    growth: Optional[str] = field(default=None, compare=False)
    growth_rate: Optional[float] = field(default=None, compare=False)
    growth_exponent: Optional[float] = field(default=None, compare=False)
    mod: Optional[int] = field(default=None, compare=False)
    symmetry: Optional[str] = field(default=None, compare=False)
    rotor: Optional[int] = field(default=None, compare=False)
    stator: Optional[int] = field(default=None, compare=False)
    volatility: Optional[float] = field(default=None, compare=False)
    strict_volatility: Optional[float] = field(default=None, compare=False)
    temperature: Optional[float] = field(default=None, compare=False)
    on_grid: Optional[GridFate] = field(default=None, compare=False)
    grid: Optional[str] = field(default=None, compare=False)
    catagolue_code: Optional[str] = field(default=None, compare=False)


@dataclass(frozen=True)
class LongLife:
    """A soup that took long to settle."""

    lifespan: int
    sample: str
    replay: str


@dataclass(frozen=True)
class Census:
    """The objects that soups left, the commonest first."""

    rule: str
    symmetry: str
    seed: int
    soups: int
    objects: list[Find]
    side: Optional[int] = field(default=None, compare=False)
    fill: Optional[float] = field(default=None, compare=False)
    settled: Optional[int] = field(default=None, compare=False)
    longest_lived: Optional[list[LongLife]] = field(default=None, compare=False)
    root: Optional[str] = field(default=None, compare=False)


@dataclass(frozen=True)
class Survey:
    """What soups do under a rule."""

    rule: str
    behaviour: str
    soups: int
    fill: float
    spaceships: list[Find]
    oscillators: list[Find]
    command: str
    link: str


class Bounds(NamedTuple):
    """The least and the greatest coordinates of the cells, inclusive."""

    min: tuple[int, ...]
    max: tuple[int, ...]


@dataclass(frozen=True)
class PlacedObject:
    """An object and its place. Cells that do not repeat have no apgcode."""

    apgcode: str
    name: str
    bounds: Bounds
    population: int
    period: Optional[int]
    displacement: Optional[tuple[int, ...]]


@dataclass(frozen=True)
class Measurement:
    """One generation. The births and deaths are of the step that led to it."""

    generation: int
    population: int
    births: int
    deaths: int
    density: float


@dataclass(frozen=True)
class Settling:
    """The first generation whose cells come back, and how soon they do."""

    settled_at: int
    period: int


@dataclass(frozen=True)
class SweepRow:
    """One run of a sweep, at its last generation."""

    rule: str
    size: str
    edges: str
    fill: float
    noise: float
    update_rate: float
    seed: int
    generation: int
    population: int
    density: float
    settled_at: Optional[int]
    period: Optional[int]


@dataclass(frozen=True)
class Solution:
    """A pattern that a search found."""

    population: int
    rle: str
    apgcode: str
    name: str
    link: str


@dataclass(frozen=True)
class SearchResult:
    """What a search found. The population and the RLE are its first solution's."""

    result: str
    complete: bool
    scope: str
    population: Optional[int]
    rle: Optional[str]
    solutions: list[Solution]
