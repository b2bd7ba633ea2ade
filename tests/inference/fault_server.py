"""A local chat server that misbehaves on request, for faults that a real one will not produce."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROBE = "Say yes."


@dataclass
class Status:
    code: int
    body: str = '{"error": {"message": "planted"}}'
    headers: dict = field(default_factory=dict)


@dataclass
class Says:
    content: object
    finish: str = "stop"
    prompt_tokens: int = 10


DROP, HANG, TRICKLE = "drop", "hang", "trickle"


def last_text(body):
    return body["messages"][-1]["content"]


class FaultServer(ThreadingHTTPServer):
    """`script(body)` returns `Says`, `Status`, `DROP`, `HANG` or `TRICKLE`. `seen` holds each body."""

    request_queue_size = 128

    def __init__(self, script, window=8192):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.window = script, window
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.seen, self.times, self.keys = [], [], set()
        self.active = self.most_active = 0
        self.lock, self.ended = threading.Lock(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.ended.set()
        self.shutdown()
        self.server_close()

    def asked(self, text):
        return sum(last_text(body) == text for body in self.seen)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _send(self, status):
        data = status.body.encode()
        self.send_response(status.code)
        for name, value in {"Content-Length": len(data), **status.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self._send(Status(200, json.dumps({"data": [{"id": "teacher", "max_model_len": self.server.window}]})))

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.seen.append(body)
            server.times.append(time.monotonic())
            server.keys.add(self.headers.get("Authorization"))
            server.active += 1
            server.most_active = max(server.most_active, server.active)
        action = server.script(body)
        with server.lock:
            server.active -= 1
        with suppress(ConnectionError):  # the client gave up
            self._act(action)

    def _act(self, action):
        if isinstance(action, Says):
            said = {"message": {"content": action.content}} if "/chat/" in self.path else {"text": action.content}
            choice = {**said, "finish_reason": action.finish}
            usage = {"prompt_tokens": action.prompt_tokens, "completion_tokens": 3}
            self._send(Status(200, json.dumps({"choices": [choice], "usage": usage})))
        elif isinstance(action, Status):
            self._send(action)
        elif action == HANG:
            self.server.ended.wait(60)
        elif action == TRICKLE:
            self._send(Status(200, " ", {"Content-Length": 10**6}))
            while not self.server.ended.wait(0.05):
                self.wfile.write(b" ")
