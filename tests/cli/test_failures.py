"""What survives when memory, an output or the terminal fails."""

import json
import pathlib
import resource
import signal
import subprocess
import sys
import unittest

from support import PETRI, Case, petri, wait_until_writing

SEEDS = ["run", "-r", "B2/S", "--soup", "8x8", "--seed", 1]
ENDLESS = ["run", "--size", "64x64", "--seed", 1, "-g", "1e18", "--every", 1000, "--json"]
# A sanitizer takes memory and addresses of its own.
IS_PLAIN_LINUX = sys.platform == "linux" and b"__asan_init" not in pathlib.Path(PETRI).read_bytes()


def limited(kind, value):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (value, value))}


class Failures(Case):
    def start(self, *args, hang_up=signal.SIG_DFL):
        child = subprocess.Popen([PETRI, *map(str, args)], stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE, text=True,
                                 preexec_fn=lambda: signal.signal(signal.SIGHUP, hang_up))
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def cells(self, *args):
        report = self.report(*args)
        return report["generation"], report["population"], report["bounds"]


@unittest.skipUnless(IS_PLAIN_LINUX, "needs Linux's limits, and no sanitizer")
class Memory(Failures):
    def peak(self, *args):
        """In MiB. A child's figure includes its parent's, so GNU time comes between."""
        def measured(*args):
            result = subprocess.run(["/usr/bin/time", "-f", "%M", PETRI, *map(str, args)],
                                    capture_output=True, text=True, timeout=120)
            return result, int(result.stderr.split()[-1]) / 1024

        # The bound allows 8 MiB for starting. conda's libraries, with two C++ runtimes, take more.
        excess = max(measured("--version")[1] - 8, 0)
        result, peak = measured(*args)
        return result, peak - excess

    def test_a_run_that_the_system_stops_is_reported_and_saved(self):
        # What it takes to start depends on the system's libraries.
        least = next(kilobytes for kilobytes in range(10_000, 200_000, 1000) if petri(
            "--version", **limited(resource.RLIMIT_AS, kilobytes << 10)).returncode == 0)
        for room, engine in [(8000, "tiles"), (8000, "auto"), (10000, "hashlife"),
                             (16000, "dense"), (26000, "auto")]:
            kilobytes = least + room
            out, saved = self.folder / "out.rle", self.folder / f"{engine}{kilobytes}.mc"
            result = petri(*SEEDS, "--engine", engine, "-j", 1, "--memory", "8G", "-g", "1e6",
                           "-o", out, "--checkpoint", saved, "--json",
                           **limited(resource.RLIMIT_AS, kilobytes << 10))
            with self.subTest(kilobytes=kilobytes, engine=engine):
                self.assertEqual(result.returncode, 1, result.stderr)
                truth = self.cells(*SEEDS[1:], "--engine", "dense", "-g",
                                   json.loads(result.stdout)["generation"])
                self.assertEqual((self.cells(out), self.cells(saved)), (truth, truth))

    def test_the_limit_covers_the_whole_process(self):
        soup = ["--size", "4096x4096", "--seed", 1, "-g", 1]
        file = self.folder.joinpath
        for args in [["run", *soup, "-o", file("a.mc"), "--checkpoint", file("a.rle")],
                     ["run", *soup, "-o", file("a.png"), "--checkpoint", file("a.rle.gz")],
                     *(["run", file(name), "-g", 1] for name in ("a.mc", "a.rle", "a.rle.gz")),
                     ["convert", file("a.rle"), file("b.mc")],
                     ["render", *soup, "-o", file("a.gif")],
                     ["render", "--size", "128x128x128", "-o", file("b.png")],
                     ["run", "--soup", "800x800", "--seed", 1, "-g", 300, "--engine", "hashlife",
                      "-o", file("c.mc")]]:
            result, peak = self.peak(*args, "--memory", "16M")
            with self.subTest(args=args):
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertLess(peak, 16 * 1.25 + 20)
        self.assertEqual(self.cells(file("a.mc"), "--memory", "16M"), self.cells(*soup))
        self.assertEqual(self.cells(file("a.rle"), "--memory", "16M"), self.cells(*soup))

    def test_auto_stays_within_the_limit_as_it_changes_engine(self):
        result, peak = self.peak(*SEEDS, "-g", "1e9", "--memory", "4M", "-o", self.folder / "a.mc")
        self.assertIn("memory limit of 4 MiB", result.stderr)
        self.assertLess(peak, 4 * 1.25 + 20)

    def test_refusals_quote_the_limit_that_was_given(self):
        picture = ["render", "--size", "2000x2000", "--scale", 2, "-o", self.folder / "a.png"]
        runs = [[*SEEDS, "-g", "1e9", "--engine", engine]
                for engine in ("auto", "tiles", "hashlife", "dense")]
        for args in [*runs, ["run", "--soup", "9000x9000"], picture]:
            self.assertRegex(petri(*args, "--memory", "1M").stderr, "limit (is|of) 1 MiB", args)


class Outputs(Failures):
    def test_a_result_too_large_for_its_format_is_kept_until_it_is_stale(self):
        out = self.folder / "x.rle"
        for generations in (2**200, 2**34):
            result = petri("run", "gosper-gun", "-g", generations, "-o", out, "--json")
            self.assertEqual(result.returncode, 1)
            self.assertIn("x.rle.mc instead", result.stderr)
            self.assertEqual(json.loads(result.stdout)["generation"], str(generations))
            self.assertEqual(self.report(f"{out}.mc")["generation"], str(generations))
        self.assertEqual(self.names(), ["x.rle.mc"])
        self.succeeds("run", "gosper-gun", "-g", 30, "-o", out)
        self.assertEqual(self.names(), ["x.rle"])

    def test_a_fallback_that_is_the_input_is_spared(self):
        self.succeeds("convert", "glider", self.folder / "x.rle.mc")
        for flag in "--checkpoint", "-o":
            self.succeeds("run", self.folder / "x.rle.mc", "-g", 1, flag, self.folder / "x.rle")
            self.assertEqual(self.names(), ["x.rle", "x.rle.mc"])

    def test_a_file_too_large_to_hold_does_not_lose_its_scripts_cells(self):
        rows, script = ("ob" * 1000 + "$\n") * 1500 + "!\n", "[[ PASTE 3o! 0 -10 ]]\n"
        for text in "#C " + script + "x = 0, y = 0\n" + rows, "x = 0, y = 0\n" + rows + script:
            (self.folder / "large.rle").write_text(text)
            self.assertEqual(self.report(self.folder / "large.rle")["population"], "1500003")
            self.fails(1, "memory limit", "run", self.folder / "large.rle", "--memory", "8M")

    def test_one_output_that_fails_costs_neither_the_other_nor_the_report(self):
        for large, small in (("-o", "--checkpoint"), ("--checkpoint", "-o")):
            kept = self.folder / f"kept{small}.rle"
            result = petri("run", "glider", "--size", "400x400", "-g", 4, "--json", small, kept,
                           large, self.folder / "lost.csv", **limited(resource.RLIMIT_FSIZE, 5000))
            self.assertEqual(result.returncode, 1)
            self.assertIn("lost.csv: cannot write it", result.stderr)
            self.assertEqual(json.loads(result.stdout)["generation"], "4")
            self.assertEqual(self.report(kept)["generation"], "4")
        self.assertEqual(len(self.names()), 2)

    def test_a_hang_up_or_a_closed_pipe_ends_the_run_and_saves_it(self):
        out = self.folder / "x.rle"
        for end, status in ((lambda child: child.send_signal(signal.SIGHUP), 130),
                            (lambda child: child.stdout.close(), 1)):
            out.unlink(missing_ok=True)
            child = self.start(*ENDLESS, "-o", out)
            child.stdout.readline()
            end(child)
            child.wait(60) if child.stdout.closed else child.communicate(timeout=60)
            self.assertEqual(child.returncode, status)
            saved = self.cells(out)
            self.assertEqual(saved, self.cells("--size", "64x64", "--seed", 1, "-g", saved[0]))

    def test_under_nohup_a_hang_up_is_ignored(self):
        child = self.start(*ENDLESS, hang_up=signal.SIG_IGN)
        child.stdout.readline()
        child.send_signal(signal.SIGHUP)
        self.assertTrue(all(child.stdout.readline() for _ in range(2000)))

    def test_a_save_can_be_stopped_and_leaves_nothing(self):
        source, out = self.folder / "gun.mc", self.folder / "x.rle.gz"
        self.succeeds("run", "gosper-gun", "-g", "2^29", "-o", source)
        out.write_text("old")
        ways = [signal.SIGINT] + ([signal.SIGKILL] if sys.platform == "linux" else [])
        for args in (["run", source, "-o", out], ["convert", source, out]):
            for way in ways:
                child = self.start(*args)
                wait_until_writing(child, self.folder)
                child.send_signal(way)
                self.assertEqual(child.wait(60), 130 if way == signal.SIGINT else -way)
                self.assertEqual((out.read_text(), self.names()), ("old", ["gun.mc", "x.rle.gz"]))

    def test_a_replaced_file_keeps_its_mode(self):
        out = self.folder / "x.rle"
        self.succeeds("convert", "glider", out, umask=0o027)
        self.assertEqual(out.stat().st_mode & 0o777, 0o640)
        for mode in (0o600, 0o666):
            out.chmod(mode)
            self.succeeds("convert", "acorn", out, umask=0o027)
            self.assertEqual(out.stat().st_mode & 0o777, mode)

    def test_control_characters_never_reach_the_terminal(self):
        source = self.folder / "a\x1b[2J.rle"
        source.write_text("#N b\x1b[2J\x07\n3o")
        for args in (["render", source, "-o", self.folder / "c\x1b[2J.png"],
                     ["render", "d\x1b[2J", "-o", self.folder / "d.png"],
                     ["render", source, "e\x1b[2J", "-o", self.folder / "e.png"],
                     ["render", source, "-g", "\x1b[2J", "-o", self.folder / "e.png"],
                     ["run", "glider", "-g", "2^99", "-o", self.folder / "f\x1b[2J.rle"]):
            result = petri(*args)
            self.assertIn("?[2J", result.stdout + result.stderr)
            self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x07]")

    def test_at_the_edge_of_space_every_engine_is_right_or_refuses(self):
        glider = f"#CXRLE Pos={2**60 - 9},0\nbo$2bo$3o!"
        for options in (["--engine", "dense"], ["--engine", "reference"], ["--engine", "tiles"],
                        ["--engine", "hashlife"], ["-r", "R1,C2,S2-3,B3"], ["-r", "B3/S23:T0,99"]):
            result = petri("run", "-", "-g", 80, "--every", 4, "--json", *options, stdin=glider)
            reports = [json.loads(line) for line in result.stdout.splitlines()]
            with self.subTest(options=options):
                self.assertGreater(len(reports), 4)
                self.assertEqual(result.returncode == 0, reports[-1]["generation"] == "80")
                self.assertEqual({report["population"] for report in reports}, {"5"})
                self.assertEqual([int(report["bounds"]["min"][0]) for report in reports[:-1]],
                                 [2**60 - 9 + step for step in range(len(reports) - 1)])


class Resuming(Failures):
    def test_a_killed_run_goes_on_to_the_same_total(self):
        saved = self.folder / "saved.rle"
        job = ["run", "--size", "64x64", "-g", 30000, "--every", 7, "--json", "--checkpoint", saved,
               "--resume"]
        child = self.start(*job, "--checkpoint-every", 0)
        seed = json.loads([child.stdout.readline() for _ in range(4)][0])["seed"]
        child.kill()
        child.wait()
        lines = self.succeeds(*job, "-o", self.folder / "end.rle").splitlines()
        generations = [int(json.loads(line)["generation"]) for line in lines]
        self.assertGreaterEqual(generations[0], 21)
        self.assertEqual({generation % 7 for generation in generations[1:-1]}, {0})
        unbroken = self.succeeds("run", "--size", "64x64", "--seed", seed, "-g", 30000, "-o-")
        self.assertEqual((self.folder / "end.rle").read_text(), unbroken)
        self.assertEqual(self.succeeds(*job[:-4], *job[-3:], "-o-"), unbroken)

    def test_the_total_counts_from_the_pattern_that_was_given(self):
        start, saved = self.folder / "start.rle", self.folder / "saved.rle"
        self.succeeds("run", "gosper-gun", "-g", 100, "-o", start)
        for total in (50, 2**40, 2**41):  # The last two are too large for RLE.
            result = petri("run", start, "-g", total, "--checkpoint", saved, "--resume", "--json")
            self.assertEqual(json.loads(result.stdout)["generation"], str(100 + total))
        self.assertIn(f"saved.rle.mc, at generation {100 + 2**40}", result.stderr)

    def test_a_start_with_the_same_count_and_box_is_another(self):
        job = "-g", 9, "--checkpoint", self.folder / "saved.rle", "--resume"
        self.succeeds("run", "-", *job, stdin="bo$2bo$3o!")
        self.fails(1, "started otherwise", "run", "-", *job, stdin="bo$o$3o!")

    def test_another_runs_checkpoint_is_refused_and_kept(self):
        saved = self.folder / "saved.rle"
        job = ["-g", 9, "--checkpoint", saved, "--resume"]
        self.succeeds("run", "--size", "32x32", "--seed", 1, *job)
        before = saved.read_text()
        for start, message in [(["--size", "32x32", "--seed", 2], "seed=2"),
                               (["--size", "32x32", "-r", "HighLife"], "B36/S23"),
                               (["--size", "33x32"], "33x32"),
                               (["glider", "--size", "32x32"], "cells=5")]:
            self.fails(1, message, "run", *start, *job)
        self.fails(1, "beyond -g", "run", "--size", "32x32", "-g", 5, *job[2:])
        self.assertEqual(saved.read_text(), before)
        saved.write_text(before[:-9].rstrip("0123456789"))
        self.fails(1, "cut short", "run", "--size", "32x32", *job)
        self.fails(1, "keeps the generation", "run", "--resume", "--checkpoint",
                   self.folder / "a.cells")
        self.fails(2, "--checkpoint", "run", "--resume")

    def test_without_resume_an_older_checkpoint_is_moved_aside(self):
        saved = self.folder / "saved.rle"
        for generations in (10, 20, 30):
            result = petri("run", "acorn", "-g", generations, "--checkpoint", saved)
        self.assertIn("is now " + str(saved) + ".2", result.stderr)
        self.succeeds("run", saved, "-g", 5, "--checkpoint", saved)
        self.assertEqual([self.report(self.folder / name)["generation"] for name in self.names()],
                         ["35", "10", "20"])
