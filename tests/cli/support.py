import contextlib
import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PETRI = os.environ.get("PETRI", str(ROOT / "build/bin/petri"))


def petri(*args, stdin="", **options):
    return subprocess.run([PETRI, *map(str, args)], input=stdin, capture_output=True, text=True,
                          timeout=120, **options)


def wait_until_writing(child, folder):
    """Waits for bytes in a temporary file, which on Linux is open but has no name."""
    def sizes():
        for path in [*folder.glob(".*"), *pathlib.Path(f"/proc/{child.pid}/fd").glob("*")]:
            with contextlib.suppress(OSError):
                name = os.path.realpath(path)
                if name.startswith((f"{folder.resolve()}/.", f"{folder.resolve()}/#")):
                    yield path.stat().st_size

    while child.poll() is None and not any(sizes()):
        time.sleep(0.005)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def succeeds(self, *args, **options):
        result = petri(*args, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def report(self, *args, **options):
        return json.loads(self.succeeds("run", *args, "--json", **options))

    def fails(self, status, message, *args, **options):
        result = petri(*args, **options)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertIn(message, result.stderr)


def cells_of(rle):
    """The cells of RLE as {(x, y): state}, read without the code under test."""
    cells, x, y, count, prefix = {}, 0, 0, "", 0
    for line in rle.splitlines():
        if line.startswith("#CXRLE Pos="):
            x, y = map(int, line.split()[1][4:].split(","))
    left = x
    for tag in "".join(line for line in rle.splitlines() if not line.startswith(("#", "x "))):
        if tag.isdigit():
            count += tag
        elif "p" <= tag <= "y":
            prefix = (ord(tag) - ord("o")) * 24
        else:
            length = int(count or 1)
            if tag == "$":
                x, y = left, y + length
            else:
                if tag not in "b.!":
                    state = 1 if tag == "o" else prefix + ord(tag) - ord("A") + 1
                    cells.update({(x + i, y): state for i in range(length)})
                x += length
            count, prefix = "", 0
    return cells
