"""Prints the tables of docs/performance.md."""

import argparse
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable

import app
import baseline
import census
import chart
import cluster
import dense
import families
import files
import first_build
import further
import giants
import gpu
import identify
import search
import sparse


def with_numpy(script: str) -> None:
    # In a process of its own, since NumPy's memory would count in every later child's peak.
    subprocess.run([sys.executable, str(pathlib.Path(__file__).with_name(script))], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*",
                        help="dense, quiet, baseline, memory, files, sparse, collection, giants, "
                             "app, identify, census, python, experiments, native, gpu, cluster, "
                             "wide, tables, families, search or build (default: all)")
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=COMMAND",
        help="another Life program: its rate in Gcell/s, or a command that steps a soup of "
             "{width} by {height} for {generations} and prints the seconds last")
    parser.add_argument("--census-peer", metavar="COMMAND",
                        help="another census program, which runs {soups} soups of Life and ends")
    parser.add_argument("--search-peer", metavar="COMMAND",
                        help="Logic Life Search's develop branch, such as 'python3 lls -S cadical'")
    parser.add_argument("--viewer", metavar="COMMAND",
                        help="LifeViewer, as a command that steps {file} for {generations} and "
                             "prints the seconds last, or inf")
    parser.add_argument("--described", type=pathlib.Path, metavar="FOLDER",
                        help="RLE files whose comments say what they are, to be identified")
    parser.add_argument("--against", metavar="COMMIT",
                        help="another commit, whose first build is timed too")
    parser.add_argument("--pattern", action="append", default=[], metavar="FILE",
                        help="a large pattern for the app to play on the native engine")
    parser.add_argument("--baseline", metavar="PROGRAM", help="another build of petri")
    parser.add_argument("--giant", action="append", default=[], metavar="FILE=GENERATIONS",
                        help="a large pattern, and how far to run it, such as gemini.mc=2^16")
    parser.add_argument("--giant-peer", action="append", default=[], metavar="NAME=COMMAND",
                        help="another program, which runs {file} for {generations} and ends")
    parser.add_argument("--chart", type=pathlib.Path, metavar="FILE",
                        help="draw the comparisons with peers in this SVG file")
    options = parser.parse_args()
    giant_peers = dict(peer.split("=", 1) for peer in options.giant_peer)
    peers = dict(peer.split("=", 1) for peer in options.peer)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        sections: dict[str, Callable[[], list[chart.Lead] | None]] = {
            "dense": lambda: dense.speed(folder, peers), "quiet": dense.quiet,
            "baseline": lambda: baseline.speed(options.baseline), "memory": dense.memory,
            "files": lambda: files.speed(folder), "sparse": lambda: sparse.speed(folder),
            "collection": sparse.collection,
            "giants": lambda: giants.speed(options.giant, giant_peers), "app": app.quality,
            "native": lambda: app.native(options.pattern),
            "wide": lambda: families.wide(folder), "tables": families.tables,
            "families": lambda: further.speed(folder, options.viewer),
            "python": lambda: with_numpy("python.py"),
            "experiments": lambda: with_numpy("experiments.py"), "gpu": lambda: gpu.speed(folder),
            "cluster": cluster.speed,
            "build": lambda: first_build.speed(folder, options.against),
            "identify": lambda: identify.speed(options.described),
            "search": lambda: search.speed(options.search_peer),
            "census": lambda: census.speed(options.census_peer, options.baseline)}
        if unknown := set(options.sections) - set(sections):
            parser.error(f"no section {', '.join(unknown)}")
        leads = [lead for section in options.sections or sections
                 for lead in sections[section]() or []]
    if options.chart:
        chart.draw(leads, options.chart)


if __name__ == "__main__":
    main()
