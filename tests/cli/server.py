"""A copy of the program with a small site, and just enough of a WebSocket client to try it."""

import http.client
import json
import pathlib
import shutil
import socket
import struct
import subprocess
import urllib.parse

from support import PETRI, Case

PAGE = '<meta name="petri-start" content="" />'
ENGINE = b"the engine " * 1000
BINARY, CLOSE = 2, 8


class ServerCase(Case):
    def setUp(self):
        super().setUp()
        site = self.folder / "share/petri/web"
        site.mkdir(parents=True)
        (site / "index.html").write_text(PAGE)
        (site / "engine.wasm").write_bytes(ENGINE)
        (site / "petri-view.js").write_text("a view")
        (site.parent / "secret").write_text("not the app's")
        (self.folder / "bin").mkdir()
        shutil.copy(PETRI + "-serve", self.folder / "bin")
        self.program = pathlib.Path(shutil.copy(PETRI, self.folder / "bin"))
        self.command = [self.program, "serve", "--port", "0", "--no-open"]

    def start(self, *args):
        self.server = subprocess.Popen([*self.command, *args], stdout=subprocess.PIPE,
                                       stderr=subprocess.DEVNULL, text=True)
        for cleanup in (self.server.wait, self.server.terminate, self.server.stdout.close):
            self.addCleanup(cleanup)
        self.url = urllib.parse.urlsplit(self.server.stdout.readline().strip())
        self.token = dict(urllib.parse.parse_qsl(self.url.query)).get("token")

    def refusal(self, *args):
        ended = subprocess.run([*self.command, *args], capture_output=True, text=True, timeout=60)
        self.assertNotEqual(ended.returncode, 0)
        return ended.stderr

    def get(self, path, headers=(), method="GET"):
        connection = http.client.HTTPConnection(self.url.netloc)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=dict(headers))
        return connection.getresponse()

    def connect(self, query="", token=None, **headers):
        client = Client(self.url, f"token={self.token if token is None else token}&{query}",
                        headers)
        self.addCleanup(client.drop)
        return client


class Client:
    """It writes frames by hand, so that it can send what no library would."""

    def __init__(self, url, query, headers):
        headers = {"Host": url.netloc, "Origin": f"http://{url.netloc}", "Upgrade": "websocket",
                   "Connection": "Upgrade", "Sec-WebSocket-Version": "13",
                   "Sec-WebSocket-Key": "A" * 22 + "==", **headers}
        self.socket = socket.create_connection((url.hostname, url.port), timeout=60)
        self.incoming = self.socket.makefile("rb")
        lines = [f"GET /session?{query} HTTP/1.1",
                 *(f"{name}: {value}" for name, value in headers.items() if value is not None)]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())
        self.status = int(self.incoming.readline().split()[1])
        http.client.parse_headers(self.incoming)
        self.requests = 0

    def send_frame(self, payload, opcode=BINARY, length=None):
        """With a mask of zeros, and the length in its shortest form."""
        length = len(payload) if length is None else length
        size = (struct.pack("B", 128 | length) if length < 126
                else struct.pack(">BH", 254, length) if length < 65536
                else struct.pack(">BQ", 255, length))
        self.socket.sendall(bytes([128 | opcode]) + size + bytes(4) + payload)

    def receive_frame(self):
        first, length = self.incoming.read(2)
        if length >= 126:
            length = int.from_bytes(self.incoming.read(2 if length == 126 else 8), "big")
        return first & 15, self.incoming.read(length)

    def tell(self, type, attachment=b"", **arguments):
        self.requests += 1
        text = json.dumps({"id": self.requests, "type": type, **arguments}).encode()
        self.send_frame(struct.pack("<I", len(text)) + text + attachment)

    def ask(self, type, **arguments):
        self.tell(type, **arguments)
        while True:
            opcode, message = self.receive_frame()
            assert opcode == BINARY, message
            report = json.loads(message[4:4 + struct.unpack_from("<I", message)[0]])
            if report.get("id") == self.requests:
                return report

    def population(self):
        return int(self.ask("status")["value"]["population"]["$bigint"])

    def closing_code(self):
        opcode, payload = self.receive_frame()
        return struct.unpack_from(">H", payload)[0] if opcode == CLOSE else self.closing_code()

    def close(self):
        self.send_frame(struct.pack(">H", 1001), CLOSE)
        self.closing_code()
        self.drop()

    def drop(self):
        self.incoming.close()
        self.socket.close()
