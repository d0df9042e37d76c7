import json
import os
import pty
import signal
import subprocess

from support import PETRI, Case, petri


class Run(Case):
    def test_reports_in_json(self):
        report = self.report("glider", "--size", "20x10", "-g", "4")
        self.assertEqual(
            {key: report[key] for key in ("generation", "population", "bounds", "rule", "engine")},
            {"generation": "4", "population": "5", "bounds": {"min": ["0", "0"], "max": ["2", "2"]},
             "rule": "B3/S23:T20,10", "engine": "dense"})
        self.assertIsNone(self.report("--size", "8x8", "--fill", "0")["bounds"])

    def test_every_never_repeats_a_generation(self):
        for total, expected in ((0, [0]), (6, [0, 3, 6]), (7, [0, 3, 6, 7])):
            out = self.succeeds("run", "pulsar", "--size", "20x20", "-g", total, "--every", 3,
                                "--json")
            self.assertEqual([int(json.loads(line)["generation"]) for line in out.splitlines()],
                             expected)

    def test_a_random_seed_is_reported_and_replays(self):
        first = self.report("--size", "64x64x8", "-g", 2)
        again = self.report("--size", "64x64x8", "-g", 2, "--seed", first["seed"], "--fill", "20%")
        self.assertEqual((again["population"], again["rule"]), (first["population"], "3D4,5/5"))

    def test_a_written_file_runs_on_as_an_unbroken_run(self):
        for name, start in (("a.rle", ["-r", "345/2/4:K40*,30"]),
                            ("a.rle3", ["-r", "4757", "--size", "9x8x7", "--edges", "dead"])):
            path = self.folder / name
            self.succeeds("run", *start, "--seed", 1, "-g", 5, "-o", path)
            self.assertEqual(self.succeeds("run", "-", "-g", 4, "-o", "-", stdin=path.read_text()),
                             self.succeeds("run", *start, "--seed", 1, "-g", 9, "-o", "-"))

    def test_bad_input_exits_1_and_bad_usage_2(self):
        self.fails(1, "unbounded", "run", "--size", "9x9", "--engine", "hashlife")
        self.fails(1, "column 3", "run", "-r", "B39/S23")
        self.fails(1, 'did you mean "glider"', "run", "glidr")
        self.fails(1, "No such file", "run", self.folder / "missing.rle")
        self.fails(1, "memory limit", "run", "--size", "9000x9000", "--memory", "1M")
        self.fails(1, "--gens", "run", "glider", "-g", "ten")
        self.fails(1, "no engine", "run", "glider", "--engine", "steam")
        self.fails(2, "--colour", "run", "--colour")
        self.fails(2, "Usage")

    def test_an_unwritable_output_is_found_before_the_run(self):
        endless = ["run", "--size", "999x999", "--engine", "dense", "-g", "1e18", "-o"]
        self.fails(1, "cannot write", *endless, self.folder / "missing/out.rle")
        self.fails(1, ".rle", *endless, self.folder / "out.rle3")

    def test_ctrl_c_stops_at_a_whole_generation_and_writes(self):
        self.interrupt(signal.SIGINT, "--size", "500x500")

    def test_sigterm_does_too_in_unbounded_space(self):
        self.interrupt(signal.SIGTERM, "--soup", "500x500")

    def interrupt(self, number, *grid):
        path = self.folder / "out.rle"
        start = ["run", *grid, "--seed", "3"]
        with subprocess.Popen([PETRI, *start, "-g", "2^64", "--every=5000", "-o", path, "--json"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            lines = [process.stdout.readline(), process.stdout.readline()]
            process.send_signal(number)
            lines += process.stdout.readlines()
        self.assertEqual(process.returncode, 130)
        reached = json.loads(lines[-1])["generation"]
        self.assertEqual(path.read_text(), self.succeeds(*start, "-g", reached, "-o", "-"))

    def test_progress_shows_on_a_terminal(self):
        reader, terminal = pty.openpty()
        with subprocess.Popen([PETRI, "run", "--size", "999x999", "--engine", "dense",
                               "-g", "1e15"], stderr=terminal,
                              stdout=subprocess.DEVNULL) as process:
            os.close(terminal)
            shown = os.read(reader, 200).decode()
            process.terminate()
        os.close(reader)
        self.assertRegex(shown, r"gen/s, .* left")


class Unbounded(Case):
    def test_coordinates_do_not_wrap(self):
        report = self.report("-", "-g", 64, stdin="#CXRLE Pos=2147483640,0\nbo$2bo$3o!")
        self.assertEqual(report["bounds"]["min"], ["2147483656", "16"])

    def test_deep_time_goes_out_and_in_as_a_tree(self):
        path = self.folder / "far.mc"
        self.succeeds("run", "glider", "-g", "2^200", "-o", path)
        report = self.report(path, "-g", "2^200")
        self.assertEqual((report["generation"], report["bounds"]["min"]),
                         (str(2**201), [str(2**199)] * 2))

    def test_time_reaches_the_stated_limit(self):
        self.assertEqual(self.report("glider", "-g", "2^3999")["bounds"]["min"], [str(2**3997)] * 2)
        self.fails(1, "shorter than 2^4000", "run", "glider", "-g", "2^4000")

    def test_a_checkpoint_survives_a_kill(self):
        path = self.folder / "saved.mc"
        start = ["run", "-r", "B0123/S01", "--soup", "20x20", "--seed", "1"]
        with subprocess.Popen([PETRI, *start, "-g", "1e99", "--every", "7", "--checkpoint", path,
                               "--checkpoint-every", "0"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as process:
            for _ in range(4):
                process.stdout.readline()
            process.kill()
        reached = int(self.report(path)["generation"])
        self.assertGreaterEqual(reached, 21)
        self.assertEqual(self.succeeds("run", path, "-g", 9, "-o-"),
                         self.succeeds(*start, "-g", reached + 9, "-o-"))

    def test_running_out_of_memory_reports_and_writes(self):
        path = self.folder / "out.rle"
        result = petri("run", "-r", "Seeds", "--soup", "8x8", "--seed", 1, "-g", "1e9", "--memory",
                       "1M", "-o", path, "--json")
        self.assertEqual(result.returncode, 1)
        self.assertIn("memory limit", result.stderr)
        self.assertEqual(self.report(path)["generation"], json.loads(result.stdout)["generation"])


class Info(Case):
    def test_lists_what_is_built_in(self):
        info = json.loads(self.succeeds("info", "--json"))
        self.assertIn(info["simd"], self.succeeds("info"))
        self.assertIn({"name": "HighLife", "rule": "B36/S23"}, info["rules"])
        self.assertIn("gosper-gun", info["patterns"])
        self.assertEqual(petri("--version").stdout, f"petri {info['version']}\n")
