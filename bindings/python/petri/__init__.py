"""Conway's Game of Life and its relatives, in 2D and 3D.

    >>> import petri
    >>> petri.load("acorn").step(5206).population
    633

Positions and sizes are (x, y) or (x, y, z), and y grows downwards. Arrays are indexed the other
way round, as images are: [y, x] or [z, y, x].
"""

from . import _core
from ._core import Error
from ._discover import Census, Find, Identity, census, explore
from ._experiments import step_many, sweep
from ._pictures import Picture
from ._results import Measurement, PlacedObject, SearchResult, Settling, Solution, Survey, SweepRow
from ._search import search
from ._starts import from_cells, from_numpy, identify, load, loads, patterns, soup
from ._universe import Universe

__version__: str = _core.version
__all__ = ["Census", "Error", "Find", "Identity", "Measurement", "Picture", "PlacedObject",
           "SearchResult", "Settling", "Solution", "Survey", "SweepRow", "Universe", "census",
           "explore", "from_cells", "from_numpy", "identify", "load", "loads", "patterns", "search",
           "soup", "step_many", "sweep"]
