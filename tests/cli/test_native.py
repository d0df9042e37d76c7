"""Whom petri serve --native lets in, and what becomes of their sessions."""

import pathlib
import time
import unittest

from server import ServerCase

POLICY_VIOLATION, TOO_LARGE = 1008, 1009
PULSAR = {"pattern": "pulsar"}


class Native(ServerCase):
    def test_the_acorn_comes_to_its_known_end(self):
        self.start("--native")
        client = self.connect()
        client.ask("load", start={"pattern": "acorn"})
        client.ask("advance", generations="5206")
        self.assertEqual(client.population(), 633)

    def test_a_rule_file_can_be_the_first_thing_opened(self):
        self.start("--native")
        client = self.connect()
        rule = b"@RULE Own\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
        client.tell("open", rule, start={"file": {"$bytes": [0, len(rule)]}})
        self.assertRegex(client.ask("status")["value"]["rule"], r"^Own:T\d+,\d+$")
        self.assertGreater(client.population(), 0)

    def test_listens_on_loopback_only(self):
        self.assertIn("loopback only", self.refusal("--native", "--host", "0.0.0.0"))

    def test_a_socket_needs_the_token_the_origin_and_a_known_host(self):
        self.start("--native")
        earlier = self.token
        self.start("--native")
        self.assertRegex(self.token, "^[0-9a-f]{32}$")
        for token in ("", earlier, self.token[:-1], self.token + "0"):
            self.assertEqual(self.connect(token=token).status, 403, token)
        for origin in (None, "null", "http://petri.example", "http://127.0.0.1:1"):
            self.assertEqual(self.connect(Origin=origin).status, 403, origin)
        rebound = self.connect(Host="petri.example", Origin="http://petri.example")
        self.assertEqual(rebound.status, 403)
        self.assertEqual(self.connect().status, 101)

    def test_the_served_pattern_needs_the_token_and_the_page_does_not_hold_it(self):
        (self.folder / "own.rle").write_text("3o!")
        self.start("--native", self.folder / "own.rle")
        self.assertEqual(self.get("/served-pattern").status, 403)
        self.assertIn(b"3o!", self.get(f"/served-pattern?token={self.token}").read())
        self.assertNotIn(self.token.encode(), self.get("/").read())

    def test_a_page_cannot_name_a_path(self):
        (self.folder / "own.rle").write_text("3o!")
        (self.folder / "Own.rule").write_text(
            "@RULE Own\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n")
        self.start("--native", "--rules-dir", self.folder)
        client = self.connect()
        for start in ({"pattern": str(self.folder / "own.rle")}, {"rule": "Own"},
                      {"rule": str(self.folder / "Own")}):
            self.assertIn("problem", client.ask("open", start=start), start)
        client.ask("open", start=PULSAR)
        shot = {"colours": {"theme": "green"}}
        self.assertIn("value", client.ask("render", medium=str(self.folder / "out.gif"), shot=shot))
        self.assertFalse((self.folder / "out.gif").exists())

    def test_a_bad_message_closes_that_socket_alone(self):
        self.start("--native")
        other = self.connect()
        other.ask("open", start=PULSAR)
        for send, code in [(lambda client: client.send_frame(b"hello"), POLICY_VIOLATION),
                           (lambda client: client.tell("step", by="x"), POLICY_VIOLATION),
                           (lambda client: client.send_frame(b"", length=2 ** 28), TOO_LARGE)]:
            client = self.connect()
            send(client)
            self.assertEqual(client.closing_code(), code)
            self.assertEqual(other.population(), 48)

    def test_a_dropped_connection_comes_back_to_its_cells_and_a_closed_one_cannot(self):
        self.start("--native")
        first = self.connect("id=a")
        first.ask("open", start=PULSAR)
        first.drop()
        second = self.connect("id=a&resume=1")
        self.assertEqual(second.population(), 48)
        second.close()
        self.assertEqual(self.connect("id=a&resume=1").closing_code(), POLICY_VIOLATION)

    def test_sessions_are_limited_in_number_and_in_memory(self):
        self.start("--native", "--memory", "16M")
        clients = [self.connect() for _ in range(33)]
        self.assertEqual(clients[32].closing_code(), POLICY_VIOLATION)
        refused = clients[31].ask("open", start={"size": "16384x16384"})
        self.assertIn("memory", refused["problem"]["message"])

    @unittest.skipUnless(pathlib.Path("/proc/self/task").exists(), "it counts threads in /proc")
    def test_closing_ends_a_session_that_is_busy(self):
        self.start("--native")
        tasks = pathlib.Path(f"/proc/{self.server.pid}/task")
        client = self.connect()
        client.ask("load", start={"size": "512x512", "rule": "B2/S", "seed": "1"})
        client.tell("advance", generations="1e15")
        busy = len(list(tasks.iterdir()))
        client.close()
        deadline = time.monotonic() + 60
        while len(list(tasks.iterdir())) >= busy:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
