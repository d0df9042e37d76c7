"""`watch` in a pseudo-terminal, as a terminal emulator shows it."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from support import PETRI, Case

LEAVING = b"\x1b[?25h\x1b[?1049l"
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def shape(cells):
    left, top = map(min, zip(*cells)) if cells else (0, 0)
    return {(x - left, y - top) for x, y in cells}


class Watch(Case):
    def start(self, *args, stdin=None, **environment):
        self.master, self.slave = pty.openpty()
        self.screen, self.output = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.resize(80, 24)
        self.settings = termios.tcgetattr(self.slave)
        self.child = subprocess.Popen(
            [PETRI, "watch", *args], stdin=stdin or self.slave, stdout=self.slave,
            stderr=self.slave, env={"NO_COLOR": "1", **environment}, start_new_session=True,
            cwd=self.folder)
        for ending in (self.child.wait, self.child.kill):
            self.addCleanup(ending)
        for descriptor in self.master, self.slave:
            self.addCleanup(os.close, descriptor)
        self.shows("Generation")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, "\n".join(self.screen.display))
            while select.select([self.master], [], [], 0.01)[0]:
                data = os.read(self.master, 65536)
                self.output += data
                self.stream.feed(data)
                if condition():
                    return

    def shows(self, pattern, keys=""):
        os.write(self.master, keys.encode())
        self.until(lambda: re.search(pattern, "\n".join(self.screen.display)))

    def cells(self):
        return {(x, 2 * y + half) for y, line in enumerate(self.screen.display)
                for x, glyph in enumerate(line) for half in (0, 1) if glyph in ("▀█", "▄█")[half]}

    def test_keys_step_pan_zoom_and_change_speed(self):
        self.start("glider", "--paused")
        first = self.cells()
        self.assertEqual(shape(first), GLIDER)
        self.shows("Generation 4 ", "nnnn")
        self.assertEqual(self.cells(), {(x + 1, y + 1) for x, y in first})
        os.write(self.master, b"\x1b[C")
        self.until(lambda: self.cells() == {(x - 9, y + 1) for x, y in first})
        self.shows("1:4", "--")
        self.assertLess(len(self.cells()), 5)
        self.shows("[⠁-⣿]", "fb")
        self.assertEqual(sum(bin(ord(glyph) & 255).count("1") for line in self.screen.display
                             for glyph in line if glyph >= "⠀"), 5)
        self.shows(r"Generation \d\d+ .* 60/s", "]] ")
        self.assertNotRegex(self.output, rb"\x1b\[[34]8")

    def test_ages_are_coloured(self):
        self.start("block", "--speed", "200", NO_COLOR="", COLORTERM="truecolor")
        self.until(lambda: b"38;2;0;180;60m" in self.output)

    def test_slices(self):
        self.start("cube-5766", "--paused")
        self.assertEqual(len(self.cells()), 4)
        self.shows("z 3", "..")
        self.assertEqual(self.cells(), set())

    def test_a_soup_fills_the_terminal_and_resizes_are_followed(self):
        self.start("--fill", "1", "--paused")
        self.assertEqual(len(self.cells()), 80 * 44)
        self.resize(40, 10)
        self.child.send_signal(signal.SIGWINCH)
        self.until(lambda: self.screen.display[8].startswith("Generation")
                   and len(self.cells()) == 40 * 16)

    def test_a_pattern_from_stdin(self):
        (self.folder / "a.rle").write_text("bo$2bo$3o!")
        with open(self.folder / "a.rle") as file:
            self.start("-", "--paused", stdin=file)
        self.shows("Generation 1 +Population 5", "n")

    def test_the_terminal_is_restored_however_it_ends(self):
        for ending, status in [(None, 0), (signal.SIGINT, 130), (signal.SIGTERM, 130),
                               (signal.SIGHUP, -1), (signal.SIGSEGV, -11)]:
            self.start("acorn")
            self.assertNotEqual(termios.tcgetattr(self.slave), self.settings)
            self.child.send_signal(ending) if ending else os.write(self.master, b"q")
            self.until(lambda: LEAVING in self.output and self.child.poll() is not None)
            self.assertEqual((self.child.returncode, termios.tcgetattr(self.slave)),
                             (status, self.settings))

    def test_ctrl_z_lends_the_terminal(self):
        self.start("acorn", "--paused")
        self.child.send_signal(signal.SIGTSTP)
        os.waitpid(self.child.pid, os.WUNTRACED)
        self.assertEqual(termios.tcgetattr(self.slave), self.settings)
        self.child.send_signal(signal.SIGCONT)
        self.until(lambda: self.output.count(b"\x1b[?1049h") == 2)
        self.shows("Generation 1 ", "n")

    def test_it_needs_a_terminal(self):
        self.fails(1, "needs a terminal", "watch", "acorn")
