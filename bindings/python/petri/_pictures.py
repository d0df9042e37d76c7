"""What a notebook shows."""

import base64
from dataclasses import dataclass, field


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
