"""HTTP written by hand, for tests of what an ordinary client never sends."""

import http.client
import json
import socket
from typing import Any

from harness import Answer, Server


def head(method: str, target: str, *fields: str, version: str = "1.1") -> bytes:
    lines = [f"{method} {target} HTTP/{version}", "Host: 127.0.0.1", *fields, "", ""]
    return "\r\n".join(lines).encode("latin-1")


def post(target: str, body: Any, *fields: str) -> bytes:
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return head("POST", target, f"Content-Length: {len(data)}", *fields) + data


def chunk(data: bytes) -> bytes:
    return b"%x\r\n%s\r\n" % (len(data), data)


class Wire:
    """One connection, which has already sent `first`."""

    def __init__(self, server: Server, first: bytes = b"") -> None:
        self.socket = server.connect()
        self._input = self.socket.makefile("rb")
        self.send(first)

    def send(self, data: bytes) -> None:
        self.socket.sendall(data)

    def finish_sending(self) -> None:
        self.socket.shutdown(socket.SHUT_WR)

    def answer(self, has_body: bool = True) -> Answer:
        """The next response, which must not be chunked."""
        line = self._input.readline()
        assert line.startswith(b"HTTP/1.1 "), line
        headers = http.client.parse_headers(self._input)
        length = int(headers.get("Content-Length", 0)) if has_body else 0
        return Answer(int(line.split()[1]), headers, self._input.read(length))

    def rest(self) -> bytes:
        """Everything up to the server's close."""
        return self._input.read()

    def close(self) -> None:
        self._input.close()
        self.socket.close()

    def __enter__(self) -> "Wire":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
