"""`petri identify` on a collection of files, beside what their own comments say that they are."""

import json
import pathlib
import re
from dataclasses import dataclass
from statistics import median

from measure import PETRI, execute, table

KINDS = {"still life": "still-life", "oscillator": "oscillator", "spaceship": "spaceship",
         "gun": "gun", "puffer": "puffer", "rake": "puffer"}
KIND = re.compile(rf"\b({'|'.join(KINDS)})\b")
PERIOD = re.compile(r"\b(?:period[ -]|p)(\d+)\b")
# After one of these words, a sentence is about something other than the pattern itself.
ASIDE = re.compile(r" (that|which|of|for|in|to|from|with|using|by|on|as|when|where|based) ")


@dataclass
class Claim:
    kind: str
    period: int


def claim_in(path: pathlib.Path) -> Claim | None:
    """The kind and period that the first comment starts by stating, if it does."""
    lines = path.read_text(errors="replace").lower().splitlines()
    comment = " ".join(line[2:] for line in lines if line.startswith("#c") and "/wiki" not in line)
    subject = ASIDE.split(re.split(r"\.\s|[,:;]", comment)[0])[0]
    kinds, periods = KIND.findall(subject), PERIOD.findall(subject)
    if not kinds or "synth" in subject or not (periods or kinds[-1] == "still life"):
        return None
    return Claim(KINDS[kinds[-1]], int(periods[0]) if periods else 1)


def agreement(folder: pathlib.Path) -> None:
    times, differences = [], []
    for path in sorted(folder.glob("*.rle")):
        if claim := claim_in(path):
            process = execute(PETRI, "identify", "--json", path)
            found = json.loads(process.output)
            times.append(process.seconds)
            if Claim(found["kind"], found.get("period")) != claim:
                differences.append([path.name, f"{claim.kind} {claim.period}",
                                    f"{found['kind']} {found.get('period', '')}"])
    table(["Files that state a kind and period", "Agree", "Median, ms", "Slowest, ms"],
          [[f"{len(times):,}", f"{1 - len(differences) / len(times):.1%}",
            f"{median(times) * 1000:.0f}", f"{max(times) * 1000:.0f}"]])
    table(["File that differs", "It says", "Petri says"], differences)


def speed(folder: pathlib.Path | None) -> None:
    names = ["r-pentomino", "acorn", "bunnies", "gosper-gun", "ten-cells"]
    table(["Identify", "ms"],
          [[name, f"{min(execute(PETRI, 'identify', name).seconds for _ in range(3)) * 1000:.0f}"]
           for name in names])
    if folder:
        agreement(folder)
