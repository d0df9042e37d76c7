"""Every pattern file that comes with Golly, 32 generations on."""

import gzip
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

sys.path.append(str(pathlib.Path(__file__).parents[1] / "cli"))
from support import petri  # noqa: E402

GOLLY = pathlib.Path("/usr/share/golly")
ALGORITHMS = ["HashLife", "QuickLife", "Generations", "Larger than Life", "JvN", "RuleLoader"]


def converted(path, name):
    result = petri("convert", path, "-", "--format", name)
    result.check_returncode()
    return result.stdout


def cells_in(path):
    """Moved to the origin, since bgolly's RLE has no position."""
    body = re.sub(r"^(#.*|x = .*)\n", "", converted(path, "rle"), flags=re.M)
    return body.partition("!")[0].replace("\n", "").translate(str.maketrans("bo", ".A"))


def bgolly(path, generation, end):
    for algorithm in ALGORITHMS:
        end.unlink(missing_ok=True)
        subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{GOLLY}/Rules/", "-m",
                        generation, "-i", "32", "-o", end, path], capture_output=True)
        if end.exists():
            return algorithm
    return None


class Collection(unittest.TestCase):
    def test_each_file_matches_bgolly(self):
        compared = 0
        for path in sorted(GOLLY.glob("Patterns/**/*.*")):
            if path.suffix in (".lua", ".zip") or path.is_dir():
                continue
            with self.subTest(path.name), tempfile.TemporaryDirectory() as name:
                text = path.read_bytes()
                text = gzip.decompress(text) if text.startswith(b"\x1f\x8b") else text
                ending = ".mc" if text.startswith(b"[M2]") else ".rle"
                ours, theirs = (pathlib.Path(name, who + ending) for who in ("ours", "theirs"))
                # Trees are compared as text, and only HashLife numbers their nodes as bgolly does.
                result = petri("run", path, "-g", 32, "--rules-dir", GOLLY / "Rules", "-o", ours,
                               "--engine", "hashlife" if ending == ".mc" else "auto", "--json")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertTrue(bgolly(path, json.loads(result.stdout)["generation"], theirs))
                if ending == ".mc":
                    trees = (converted(each, "mc") for each in (ours, theirs))
                    first, second = (re.sub(r"(?m)^[#\[].*\n", "", tree) for tree in trees)
                    self.assertTrue(first == second)
                else:
                    self.assertTrue(cells_in(ours) == cells_in(theirs))
                compared += 1
        self.assertGreater(compared, 300)
