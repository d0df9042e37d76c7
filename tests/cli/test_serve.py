import subprocess
import urllib.parse
import zlib

from server import ENGINE, PAGE, ServerCase


class Serve(ServerCase):
    def test_serves_the_app_with_isolation_headers_on_loopback(self):
        self.start()
        self.assertEqual(self.url.hostname, "127.0.0.1")
        page = self.get("/?rule=B3/S23")
        self.assertEqual(page.read(), PAGE.encode())
        self.assertEqual(page.getheader("Cross-Origin-Opener-Policy"), "same-origin")
        self.assertEqual(page.getheader("Cross-Origin-Embedder-Policy"), "require-corp")
        self.assertEqual(self.get("/engine.wasm").getheader("Content-Type"), "application/wasm")

    def test_compresses_for_a_client_that_asks_where_it_saves_bytes(self):
        self.start()
        browser = {"Accept-Encoding": "gzip, deflate, br"}
        for _ in range(2):
            response = self.get("/engine.wasm", browser)
            self.assertEqual(response.getheader("Content-Encoding"), "deflate")
            # A length in advance shows that it is not being compressed as it goes.
            self.assertLess(int(response.getheader("Content-Length")), 200)
            self.assertEqual(zlib.decompress(response.read()), ENGINE)
        self.assertEqual(self.get("/engine.wasm").read(), ENGINE)
        self.assertEqual(self.get("/petri-view.js", browser).read(), b"a view")

    def test_only_the_view_may_be_embedded(self):
        self.start()
        for path, policy in (("/petri-view.js", "cross-origin"), ("/engine.wasm", "same-origin")):
            self.assertEqual(self.get(path).getheader("Cross-Origin-Resource-Policy"), policy)

    def test_an_unknown_host_is_refused(self):
        self.start()
        for host, status in [("localhost:1", 200), ("LOCALHOST", 200), ("[::1]:80", 200),
                             ("petri.example", 403), ("127.0.0.1.example", 403),
                             ("192.0.2.1", 403), ("", 403)]:
            self.assertEqual(self.get("/", {"Host": host}).status, status, host)

    def test_only_reads_are_allowed_and_there_is_no_session(self):
        self.start()
        self.assertEqual(self.get("/", method="POST").status, 405)
        head = self.get("/engine.wasm", method="HEAD")
        self.assertEqual((head.getheader("Content-Length"), head.read()), (str(len(ENGINE)), b""))
        self.assertEqual(self.get("/session").status, 404)

    def test_webassembly_is_needed_unless_the_engine_is_native(self):
        (self.folder / "share/petri/web/petri-view.js").unlink()
        self.assertIn("has not been built", self.refusal())
        self.start("--native")
        self.assertIn(b"petri-native", self.get("/").read())

    def test_resources_are_only_for_the_native_engine(self):
        self.assertIn("--native", self.refusal("--memory", "1G"))

    def test_serves_nothing_else(self):
        self.start()
        for path in ("/../secret", "/%2e%2e/secret", "/..%2fsecret", f"/{self.folder}/bin/petri"):
            self.assertEqual(self.get(path).status, 404, path)

    def test_the_start_goes_in_the_url(self):
        self.start("glider", "-r", "Day & Night", "--size", "40x30")
        self.assertEqual(urllib.parse.parse_qs(self.url.query),
                         {"pattern": ["glider"], "rule": ["Day & Night"], "size": ["40x30"]})

    def test_a_busy_port_is_an_error(self):
        self.start()
        second = subprocess.run([self.program, "serve", "--port", str(self.url.port), "--no-open"],
                                capture_output=True, text=True, timeout=30)
        self.assertEqual(second.returncode, 1)
        self.assertIn("in use", second.stderr)

    def test_export_carries_its_start_and_spares_other_files(self):
        def export(*args):
            return subprocess.run([self.program, "serve", "--export", self.folder / "out", *args],
                                  capture_output=True, text=True)

        page = self.folder / "out/index.html"
        (self.folder / "own.rle").write_text("3o!")
        self.assertEqual(export(self.folder / "own.rle").returncode, 0)
        self.assertTrue((self.folder / "out/served-pattern").exists())
        self.assertEqual(export().returncode, 0)
        self.assertFalse((self.folder / "out/served-pattern").exists())
        self.assertEqual(export("acorn", "-r", "Day & Night").returncode, 0)
        self.assertIn('content="?pattern=acorn&amp;rule=Day%20%26%20Night"', page.read_text())
        page.write_text("my own page")
        self.assertIn("left alone", export().stderr)
        self.assertEqual(page.read_text(), "my own page")
