"""A newcomer's folder, outside the checkout, in which the docs' examples are run.

Whatever follows "prints" in an example's comment must be in its output.
"""

import os
import pathlib
import re
import shutil
import subprocess
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
# A Python that has scikit-build-core and NumPy 2, which Debian's has not.
WHEEL_PYTHON = os.environ["WHEEL_PYTHON"]
# Python's page installs the package that other pages use.
DOCS = [ROOT / "README.md",
        *sorted(ROOT.glob("docs/*.md"), key=lambda path: (path.name != "python.md", path))]

# What would never end is ended here. scripts/test is what runs these tests, and mpirun stands in
# for Slurm.
STAND_INS = {
    "petri": f"""case ${{1-}} in
        '') timeout 10 {ROOT}/petri || [[ $? == 124 ]] ;;
        watch) (sleep 1; echo q) | script -qec "{ROOT}/petri $*" /dev/null ;;
        *) exec {ROOT}/petri "$@" ;;
        esac""",
    "scripts/package": f"exec {ROOT}/scripts/package",
    "venv/bin/srun": 'exec mpirun -np 3 "$@"',
    "scripts/test": f"test -x {ROOT}/scripts/test",
}


def examples(path):
    """Each block that names its language. One that names none is a synopsis."""
    return re.findall(r"^```(\w+)\n(.*?)^```", path.read_text(), re.S | re.M)


class Workshop:
    def __init__(self):
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = pathlib.Path(self.temporary.name)
        for name, script in STAND_INS.items():
            self.write(name, f"#!/bin/bash\n{script}\n").chmod(0o755)
        (self.folder / "build").symlink_to(ROOT / "build")
        self.write("package.json", "{}")
        self.environment = {
            **os.environ, "HOME": str(self.folder), "url": f"file://{self.folder}/origin",
            "PATH": f"{self.folder}/venv/bin:{os.environ['PATH']}", "BROWSER": "true",
            "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_btl": "self,vader",
            "OMPI_MCA_oob_tcp_if_include": "lo",
            # Installed packages stand in for the index. To pip, this 0 means no isolation.
            "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
        self.make_python("venv", WHEEL_PYTHON)
        self.publish_working_tree()

    def make_python(self, name, python):
        self.shell(f"{python} -m venv --system-site-packages {name}")

    def publish_working_tree(self):
        names = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT,
                                        text=True).splitlines()
        for name in names:
            if (ROOT / name).exists():
                shutil.copy(ROOT / name, self.write(f"origin/{name}", ""))
        self.shell("cd origin; git init -qb main; git add .\n"
                   "git -c user.name=test -c user.email=test@example.org commit -qm Petri")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def shell(self, script, promises=None):
        result = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=self.folder,
                                env=self.environment, capture_output=True, text=True,
                                stdin=subprocess.DEVNULL)
        assert result.returncode == 0, f"{script}\n{result.stdout[-3000:]}{result.stderr[-3000:]}"
        rest = result.stdout
        for promise in re.findall(r"(?:#|//) prints (.*)", promises or script):
            assert promise in rest, f"no {promise!r} in\n{result.stdout}"
            rest = rest.split(promise, 1)[1]
        return result.stdout

    def follow(self, path):
        """Runs a page's examples in order. A CMake project builds the C++ before it."""
        program = None
        for index, (language, text) in enumerate(examples(path)):
            name = f"{path.stem}-{index}"
            if language == "sh":
                self.shell(text)
            elif language == "python":
                self.shell(f"python {self.write(name + '.py', text)}", text)
            elif language == "js":
                self.shell(f"node {self.write(name + '.mjs', text)}", text)
            elif language == "html":
                self.shell(f"node {ROOT}/web/tests/plays.js {self.write(name + '.html', text)}")
            elif language == "cpp":
                program = text
            else:
                assert language == "cmake", f"{path} has an example in {language}"
                self.write(f"{name}/main.cpp", program)
                self.write(f"{name}/CMakeLists.txt", text)
                self.shell(f"cmake -S {name} -B {name}/build -DCMAKE_PREFIX_PATH=$HOME/moved\n"
                           f"cmake --build {name}/build --parallel {os.cpu_count()}")
                self.shell(f"{name}/build/example", program)
                program = program if index + 1 < len(examples(path)) else None
        assert program is None, f"{path} has C++ that nothing builds"
