"""Files that are replaced whole or not at all."""

import contextlib
import os
import shutil
import uuid
from typing import BinaryIO, Iterator, Optional, Sequence, Union

from ._core import Error

Path = Union[str, "os.PathLike[str]"]


def folder_names(folders: Sequence[Optional[Path]]) -> list[str]:
    return [os.fspath(folder) for folder in folders if folder]


def write_text(path: Path, text: str) -> None:
    with whole_file(path) as file:
        file.write(text.encode())


def plot_path(path: Optional[Path]) -> Optional[Path]:
    if path is not None and not os.fspath(path).lower().endswith(".svg"):
        raise Error(f"{os.fspath(path)}: a plot's name must end in .svg")
    return path


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise Error(f"{os.fspath(path)}: cannot write it: it is not an ordinary file")
    temporary = os.path.join(os.path.dirname(target), f".petri-{uuid.uuid4().hex}.tmp")
    try:
        with open(temporary, "xb") as file:
            if os.path.exists(target):
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(temporary)
