"""Builds the Python package. It stands here, at the root, so that pip can take a git URL."""

import pathlib
import re
import sys

import pybind11
from skbuild import setup

(version,) = re.findall(r"project\(petri VERSION (\S+)", pathlib.Path("CMakeLists.txt").read_text())

setup(
    name="petri-life",
    version=version,
    description="Conway's Game of Life and its relatives, in 2D and 3D",
    long_description=pathlib.Path("docs/python.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.9",
    install_requires=["numpy>=1.21"],
    packages=["petri"],
    package_dir={"": "bindings/python"},
    package_data={"petri": ["py.typed", "*.pyi"]},
    cmake_install_dir="bindings/python",
    cmake_args=["-DPETRI_CLI=OFF", "-DPETRI_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}",
                f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"],
)
