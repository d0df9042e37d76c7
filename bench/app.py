"""The app in Chromium: how promptly it answers, what it weighs, and its HashLife."""

import json
from statistics import median

from measure import ROOT, execute, table
from sparse import GOLLY, NAMED, golly_command, quickest


def quality() -> None:
    works = [(next(GOLLY.rglob(name)), exponent) for name, exponent in NAMED.items()]
    arguments = [part for work in works for part in work]
    report = json.loads(execute("node", ROOT / "web/bench/app.js", *arguments).output)
    table(["Flat out", "Page's longest task, ms", "Pause: median, ms", "Worst of 20, ms"],
          [[name, f"{seen['longest']:.0f}" if seen["longest"] else "under 50",
            f"{median(seen['pauses']):.0f}", f"{max(seen['pauses']):.0f}"]
           for name, seen in report["answers"].items()])
    rows = []
    for (path, exponent), ours in zip(works, report["seconds"]):
        theirs = quickest(*golly_command(path, "HashLife", 2**exponent)).seconds
        rows.append([f"{path.name.split('.')[0]}, 2^{exponent}", f"{ours:.2f}", f"{theirs:.2f}",
                     f"{theirs / ours:.1f}"])
    table(["HashLife", "In the browser, s", "Native bgolly, s", "Times faster"], rows)
    print(f"\nTo the first moving picture: {report['bytes'] / 1000:.0f} kB gzipped")
