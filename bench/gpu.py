"""The GPU engine on each real device, beside the dense engine on every core."""

import json
from collections.abc import Callable

from measure import PETRI, best_of, cells, execute, soup_rate, table

WORK = [("Life", "65536x65536", "wrap"), ("Life", "65536x65536", "dead"),
        ("Life", "65535x65535", "wrap"), ("Life", "16384x16384", "wrap"),
        ("Life", "4096x4096", "wrap"), ("B36/S125", "65536x65536", "wrap"),
        ("Star Wars", "65536x65536", "wrap"), ("4555", "1024x1024x1024", "wrap"),
        ("4555", "256x256x256", "wrap"), ("445", "1024x1024x1024", "wrap")]


def speed() -> None:
    info = json.loads(execute(PETRI, "info", "--json").output)
    cards = {f"{gpu['name']}, {gpu['api']}": index
             for index, gpu in enumerate(info["gpus"]) if gpu["real"]}
    if not cards:
        print("\nThere is no real GPU to measure.")
        return
    rows = []
    for rule, size, edges in WORK:
        generations = int((8e13 if cells(size) > 1 << 30 else 1e13) / cells(size))
        measurements: dict[str, Callable[[], float]] = {
            name: soup_rate(rule, size, generations, "--edges", edges, "--engine", "gpu",
                            "--device", index, "-j", info["threads"])
            for name, index in cards.items()}
        measurements["CPU"] = soup_rate(rule, size, generations // 100, "--edges", edges,
                                        "--engine", "dense", "-j", info["threads"])
        rates = best_of(measurements, 1)
        rows.append([f"{rule}, {size}" + (", dead edges" if edges == "dead" else ""),
                     *(f"{rate / 1e12:.3g}" for rate in rates.values())])
    table(["Tcell/s", *cards, f"Dense, {info['threads']} threads"], rows)
