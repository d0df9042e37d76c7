"""Reading and writing RLE, as whole processes."""

import pathlib

from measure import PETRI, execute, table


def speed(folder: pathlib.Path) -> None:
    rows = []
    for size in ("3000x3000", "9487x9487"):
        soup, copy = folder / "soup.rle", folder / "copy.rle"
        execute(PETRI, "run", "--soup", size, "--seed", 1, "-o", soup)
        megabytes = soup.stat().st_size / 1e6
        commands: dict[str, list[list[object]]] = {
            "Petri": [[PETRI, "run", soup], [PETRI, "convert", soup, copy]],
            "bgolly": [["bgolly", "-q", "-q", "-m", 0, soup],
                       ["bgolly", "-q", "-q", "-m", 0, "-o", copy, soup]],
        }
        for name, pair in commands.items():
            reading, both = (min((execute(*command) for _ in range(5)), key=lambda run: run.seconds)
                             for command in pair)
            rows.append([f"{name}, {megabytes:.0f} MB", f"{megabytes / reading.seconds:.0f}",
                         f"{megabytes / (both.seconds - reading.seconds):.0f}",
                         f"{both.seconds:.2f}", f"{both.peak_bytes / 1e6:.0f}"])
    table(["RLE of a soup", "Read, MB/s", "Write, MB/s", "Seconds for both", "Peak MB"], rows)
