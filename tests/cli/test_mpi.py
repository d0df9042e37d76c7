"""Three ranks under mpirun, beside one process."""

import json
import os
import pathlib
import shutil
import signal
import subprocess
import time

from support import PETRI, Case

# Open MPI 5's daemon takes loopback only where there is nothing else, so it gets such a network.
ONLY_LOOPBACK = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up; exec "$@"',
                 "sh"] if shutil.which("prte") else []


def mpirun(ranks, *args, wrapper=()):
    # Ranks on one machine need no network, and its daemon listens on loopback only.
    local = ["--mca", "btl", "self,vader", "--mca", "pml", "ob1",
             "--mca", "oob_tcp_if_include", "lo"]
    return subprocess.Popen(
        [*ONLY_LOOPBACK, "mpirun", "--allow-run-as-root", *local, "--oversubscribe",
         "-np", str(ranks), *wrapper, PETRI, *map(str, args), "--mpi"],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})


def without(report, *keys):
    return {key: value for key, value in json.loads(report).items() if key not in keys}


class Ranks(Case):
    def shared(self, ranks, *args, **options):
        job = mpirun(ranks, *args, **options)
        out, errors = job.communicate(timeout=200)
        self.assertEqual(job.returncode, 0, errors)
        return out

    def saved(self, ranks, *args, ending="rle"):
        """Through a file, since Open MPI 5 now and then drops a few bytes from a long stdout."""
        path = self.folder / f"saved.{ending}"
        self.shared(ranks, *args, "-o", path)
        return path.read_text()

    def test_a_sweep_has_the_same_rows(self):
        sweep = ["sweep", "--size", "40x30", "--fill", "0.2,0.4", "--seeds", 20, "--csv"]
        self.assertEqual(self.shared(3, *sweep), self.succeeds(*sweep))

    def killed_at_a_checkpoint(self, path, victim, *args):
        with mpirun(3, *args, "--checkpoint", path, "--checkpoint-every", 0) as job:
            seen = set()
            while len(seen) < 4 and job.poll() is None:
                seen |= {path.read_bytes()} if path.exists() else set()
                time.sleep(0.01)
            ranks = " ".join(task.joinpath("children").read_text()
                             for task in pathlib.Path(f"/proc/{job.pid}/task").iterdir()).split()
            os.kill(int(ranks[victim]), signal.SIGKILL)
            job.communicate(timeout=60)

    def test_cells_equal_one_processs(self):
        for ending, *options in [
                ("rle", "--size", "700x1001", "-g", 150), ("rle", "--size", "50x2", "-g", 9),
                ("rle", "-r", "345/2/4:K90*,70", "-g", 40),
                ("rle3", "-r", "445", "--size", "33x20x41", "--edges", "dead", "-g", 11)]:
            run = ["run", *options, "--seed", 1]
            self.assertEqual(self.saved(3, *run, ending=ending), self.succeeds(*run, "-o", "-"))

    def test_a_short_text_comes_through_stdout(self):
        for options in [("--size", "20x20"), ("-r", "445", "--size", "9x9x9")]:
            run = ["run", *options, "--seed", 1, "-g", 5, "-o", "-"]
            self.assertEqual(self.shared(3, *run), self.succeeds(*run))

    def test_rank_0_alone_reports(self):
        run = ["run", "acorn", "--size", "300x300", "-g", 100, "--every", 50, "--json"]
        lines = [[without(line, "seconds", "engine") for line in report.splitlines()]
                 for report in (self.shared(3, *run), self.succeeds(*run))]
        self.assertEqual(*lines)

    def test_no_rank_holds_the_grid(self):
        # One process needs 16 MB for this grid, and over 100 MB for its file and its runs.
        limited = ["run", "--memory", "7M", "--json"]
        soup, first, second = ["--size=8192x8192", "--seed=1"], *(self.folder / name for name in
                                                                  ("a.rle", "b.rle"))
        self.fails(1, "memory limit", *limited, *soup)

        def peak(*args):
            log = self.folder / "peaks"
            log.unlink(missing_ok=True)
            self.shared(3, *limited, *args, wrapper=["time", "-f", "%M", "-ao", log])
            return max(map(int, log.read_text().split()))
        least = peak("--size=9x9")
        grown = max(peak(*soup, "-o", first), peak(first, "-g", 1, "-o", second)) - least
        if "sanitizers" not in PETRI:
            self.assertLess(grown, 25_000)
        self.succeeds("run", *soup, "-g", 1, "-o", first)
        self.assertTrue(first.read_bytes() == second.read_bytes())

    def test_a_run_resumes_on_other_ranks_after_one_is_killed(self):
        soup = ["--size", "600x600", "-r", "B2/S", "--seed", 1]
        for victim in 0, 2:
            path = self.folder / f"{victim}.rle"
            self.killed_at_a_checkpoint(path, victim, "run", *soup, "-g", "1e12")
            reached = int(self.report(path)["generation"])
            self.assertGreater(reached, 0)
            self.assertEqual(self.saved(2, "run", path, "-g", 7),
                             self.succeeds("run", *soup, "-g", reached + 7, "-o", "-"))

    def test_a_census_resumes_on_other_ranks_after_one_is_killed(self):
        path, census = self.folder / "census", ["census", "--seed", 2, "--json", "--soups"]
        self.killed_at_a_checkpoint(path, 1, *census, "1e9")
        (done,) = [int(line[6:]) for line in path.read_text().splitlines() if line[:6] == "soups "]
        self.assertGreater(done, 0)
        self.assertEqual(
            without(self.shared(2, *census, done + 500, "--checkpoint", path), "seconds"),
            without(self.succeeds(*census, done + 500), "seconds"))

    def test_bad_input_ends_all_ranks_with_one_message(self):
        for status, message, *args in [
                (2, "--nonsense", "run", "--nonsense"), (1, "none.rle", "run", "none.rle"),
                (1, "bounded grid", "run", "acorn"),
                (1, "too large", "run", "--size", "2000000x2000000"),
                (1, "dense engine", "run", "--size", "9x9", "--engine", "gpu"),
                (1, "symmetry", "census", "--soups", 1, "--symmetry", "none")]:
            job = mpirun(3, *args)
            out, errors = job.communicate(timeout=60)
            self.assertEqual((job.returncode, out, errors.count(message)), (status, "", 1), errors)

    def test_with_no_mpi_the_rest_works(self):
        alone = shutil.copy(PETRI, self.folder)
        self.assertNotIn("libmpi", subprocess.check_output(["ldd", alone], text=True))
        result = subprocess.run([alone, "run", "--mpi"], capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn("built with no MPI", result.stderr)
