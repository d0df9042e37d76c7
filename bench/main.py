"""Prints the tables of docs/performance.md."""

import argparse
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable

import app
import census
import cluster
import dense
import families
import files
import first_build
import gpu
import sparse


def python_speed() -> None:
    # In a process of its own, since NumPy's memory would count in every later child's peak.
    subprocess.run([sys.executable, str(pathlib.Path(__file__).with_name("python.py"))], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*",
                        help="dense, memory, files, sparse, collection, app, census, python, "
                             "native, gpu, cluster, wide, tables or build (default: all)")
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=COMMAND",
        help="another Life program: its rate in Gcell/s, or a command that steps a soup of "
             "{width} by {height} for {generations} and prints the seconds last")
    parser.add_argument("--census-peer", metavar="COMMAND",
                        help="another census program, which runs {soups} soups of Life and ends")
    parser.add_argument("--against", metavar="COMMIT",
                        help="another commit, whose first build is timed too")
    parser.add_argument("--pattern", action="append", default=[], metavar="FILE",
                        help="a large pattern for the app to play on the native engine")
    options = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in options.peer)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        sections: dict[str, Callable[[], None]] = {
            "dense": lambda: dense.speed(folder, peers), "memory": dense.memory,
            "files": lambda: files.speed(folder), "sparse": lambda: sparse.speed(folder),
            "collection": sparse.collection, "app": app.quality,
            "native": lambda: app.native(options.pattern),
            "wide": lambda: families.wide(folder), "tables": families.tables,
            "python": python_speed, "gpu": lambda: gpu.speed(folder),
            "cluster": cluster.speed,
            "build": lambda: first_build.speed(folder, options.against),
            "census": lambda: census.speed(options.census_peer)}
        if unknown := set(options.sections) - set(sections):
            parser.error(f"no section {', '.join(unknown)}")
        for section in options.sections or sections:
            sections[section]()


if __name__ == "__main__":
    main()
