"""A stand-in for Discord's webhook API on loopback. It refuses what Discord's documentation says is refused."""

import json
import re
import threading
from dataclasses import dataclass
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

TOKEN = "zqxzqx-made-up-token_0123456789"
ADDRESS = f"https://discord.com/api/webhooks/100000000000000001/{TOKEN}"  # only ever pasted into a form
USER = "200000000000000002"
ROUTE = re.compile(r"/api/v10/webhooks/\d+/[\w-]+(?:/messages/(\d+))?")


@dataclass
class Request:
    method: str
    path: str
    query: dict
    payload: dict
    file: bytes


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.messages = [], {}
        self.next_replies = []  # given instead: (status, body, headers), or None to hang up
        self.headers = {}  # of every reply
        self.is_down = False
        self._ids = count(10**17)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def channel(self):
        return [message.payload["content"] for message in list(self.messages.values())]

    @property
    def pinged(self):
        """By Discord's rule: whoever a new message both mentions and allows."""
        posts = [each.payload for each in self.requests if each.method == "POST"]
        assert all(payload["allowed_mentions"]["parse"] == [] for payload in posts)
        return [user for post in posts for user in post["allowed_mentions"]["users"] if f"<@{user}>" in post["content"]]

    def answer(self, request):
        self.requests.append(request)
        if self.is_down:
            return 503, "<html>", {}
        if self.next_replies:
            return self.next_replies.pop(0)
        message_id, content = ROUTE.fullmatch(request.path)[1], request.payload.get("content", "")
        if message_id and message_id not in self.messages:
            return 404, {"code": 10008, "message": "Unknown Message"}, {}
        if request.method == "DELETE":
            del self.messages[message_id]
            return 204, None, {}
        if len(content.encode("utf-16-le")) // 2 > 2000 or not (content.strip() or request.file):
            return 400, {"code": 50035, "message": "Invalid Form Body"}, {}
        is_answered = message_id or request.query.get("wait") == ["true"]
        message_id = message_id or str(next(self._ids))
        self.messages[message_id] = request
        return (200, {"id": message_id, "content": content}, {}) if is_answered else (204, None, {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.headers["User-Agent"].startswith("DiscordBot (")
        url, (payload, file) = urlsplit(self.path), self._body()
        reply = self.server.answer(Request(self.command, url.path, parse_qs(url.query), payload, file))
        if reply is None:
            return
        status, body, headers = reply
        self.send_response(status)
        for name, value in (self.server.headers | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if body is not None:
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_PATCH = do_DELETE = do_POST

    def _body(self):
        body, kind = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return json.loads(body or "{}"), b""
        parts = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
        fields = {part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True) for part in parts}
        return json.loads(fields["payload_json"]), fields["files[0]"]

    def log_message(self, *words):
        pass
