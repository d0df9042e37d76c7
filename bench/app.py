"""The app in Chromium: how promptly it answers, what it weighs, and its two engines."""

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


def native(patterns: list[str]) -> None:
    report = json.loads(execute("node", ROOT / "web/bench/native.js", *patterns).output)
    rounds, pauses = report["rounds"], report["answers"]["pauses"]
    table(["4096² torus, flat out", "Median", "Worst"],
          [[name, form.format(median(values)), form.format(worst(values))]
           for name, form, worst, values in [
               ("Generations a second", "{:,.0f}", min, [each["generations"] for each in rounds]),
               ("Share of `petri run`'s rate", "{:.0%}", min,
                [each["generations"] / each["run"] for each in rounds]),
               ("Pictures a second", "{:.1f}", min, [each["pictures"] for each in rounds]),
               ("Pause, ms", "{:.0f}", max, pauses)]])
    table(["Played at 20 a second, and zoomed", "Opens in, s", "Generations a second",
           "Zoom: median, ms", "Worst of 40, ms"],
          [[name, f"{seen['opening']:.1f}", f"{seen['generations']:.0f}",
            f"{median(seen['zooms']):.0f}", f"{max(seen['zooms']):.0f}"]
           for name, seen in report["files"].items()])
