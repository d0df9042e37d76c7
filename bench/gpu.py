"""The GPU engine on each real device, beside the dense engine, and its compiled code."""

import json
import pathlib
import re
import shutil
import subprocess
from collections.abc import Callable

from measure import PETRI, ROOT, best_of, cells, execute, soup_rate, table

WORK = [("Life", "65536x65536", "wrap"), ("Life", "65536x65536", "dead"),
        ("Life", "65535x65535", "wrap"), ("Life", "16384x16384", "wrap"),
        ("Life", "4096x4096", "wrap"), ("B36/S125", "65536x65536", "wrap"),
        ("Star Wars", "65536x65536", "wrap"), ("4555", "1024x1024x1024", "wrap"),
        ("4555", "256x256x256", "wrap"), ("445", "1024x1024x1024", "wrap")]

# What a multiprocessor runs 64 of in a cycle. Multiplies and moves have units of their own.
LOGIC = {"LOP3", "SHF", "IADD3", "VIADD", "LEA", "ISETP", "SEL", "PRMT", "PLOP3"}


def main_loop(listing: str) -> list[str]:
    """The operations in the longest loop of the kernel `leap`."""
    code = listing.split("\n.text.leap:")[1].split("//-----")[0]
    loops = [code[code.index(f"\n{jump[1]}:"):jump.end()]
             for jump in re.finditer(r"BRA .*`\((\S+)\)", code)]
    return re.findall(r"\*/\s+(?:@\S+\s+)?([A-Z0-9]+)", max(loops, key=len))


def instructions(folder: pathlib.Path) -> None:
    rows = []
    for rule, size, edges in WORK:
        if edges == "dead" or not shutil.which("nvdisasm"):
            continue
        advanced, code = subprocess.check_output(
            [str(ROOT / "build/bin/petri_cubin"), rule, size]).split(b"\n", 1)
        if code:
            (folder / "cubin").write_bytes(code)
            loop = main_loop(execute("nvdisasm", folder / "cubin").output)
            counts = sum(operation in LOGIC for operation in loop), len(loop)
            rows.append([f"{rule}, {size}", *(f"{count / int(advanced):.3f}" for count in counts),
                         str(loop.count("LDL"))])
    if rows:
        table(["Instructions for sm_90", "Logic, a cell", "All, a cell", "Spilled loads"], rows)
    else:
        print("\nCounting instructions needs NVRTC and nvdisasm.")


def speed(folder: pathlib.Path) -> None:
    instructions(folder)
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
