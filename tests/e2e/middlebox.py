"""What stands between a server and PostgreSQL on a real network: a proxy on loopback."""

from __future__ import annotations

import select
import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

LARGEST_RECORD = 16 << 10


def self_signed(folder: Path) -> ssl.SSLContext:
    subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
                   "-subj /CN=test -keyout key.pem -out cert.pem".split(),
                   cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


class Middlebox:
    """With `tls` it ends TLS itself, and sends what it has gathered in the largest records."""

    def __init__(self, upstream: Path, tls: ssl.SSLContext | None = None) -> None:
        self._upstream = upstream
        self._tls = tls
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._open: list[socket.socket] = []
        self._forgotten: set[socket.socket] = set()
        self._listeners: set[socket.socket] = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, direct: str) -> str:
        database = direct.split("/")[3].split("?")[0]
        mode = "require" if self._tls else "disable"
        return (f"postgresql://gridpath@127.0.0.1:{self.port}/{database}"
                f"?sslmode={mode}&gssencmode=disable")

    def forget(self, spare_listeners: bool) -> None:
        """As a NAT does: the open connections stay open, and nothing passes on them any more."""
        self._forgotten |= set(self._open) - (self._listeners if spare_listeners else set())

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as database:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._tls:
                client.recv(8)  # SSLRequest.
                client.sendall(b"S")
                client = self._tls.wrap_socket(client, server_side=True)
            self._open.append(client)
            database.connect(str(self._upstream))
            with client:
                while self._pass_on(client, database):
                    pass

    def _pass_on(self, client: socket.socket, database: socket.socket) -> bool:
        source = select.select([client, database], [], [])[0][0]
        data = source.recv(LARGEST_RECORD)
        while self._tls and source is database and select.select([source], [], [], 0.01)[0]:
            if not (more := source.recv(LARGEST_RECORD)):
                break
            data += more
        if b"LISTEN" in data:
            self._listeners.add(client)
        if client not in self._forgotten:
            (database if source is client else client).sendall(data)
        return bool(data)

    def __enter__(self) -> Middlebox:
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
