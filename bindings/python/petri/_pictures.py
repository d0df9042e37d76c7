"""Pictures, as files and as a notebook shows them."""

import base64
import io
import os
from dataclasses import dataclass, field
from typing import Optional

from . import _core
from ._files import Path, whole_file
from ._values import text, warn


@dataclass(frozen=True)
class Picture:
    """The bytes of a PNG or GIF file, which Jupyter shows."""

    format: str
    data: bytes = field(repr=False)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        encoded = base64.b64encode(self.data).decode()
        if self.format == "png":
            return {"image/png": encoded}
        return {"text/html": f'<img alt="A run" src="data:image/gif;base64,{encoded}">'}


def rendered(cells: _core.Universe, path: Optional[Path],
             options: dict[str, object]) -> Optional[Picture]:
    if path is None:
        moves = options["generations"] or (options["generations"] == 0 and options["spin"])
        format, buffer = "gif" if moves and not options["sheet"] else "png", io.BytesIO()
        warn(cells.render(buffer, format, options), 2)
        return Picture(format, buffer.getvalue())
    name = text(os.fspath(path), "a path")

    def save(number: int, png: bytes) -> None:
        with whole_file(_core.frame_name(name, number) or name) as file:
            file.write(png)

    if _core.frame_name(name, 0):
        doubts = cells.render_frames(save, options)
    else:
        with whole_file(path) as file:
            doubts = cells.render(file, name, options)
    warn(doubts, 2)
    return None
