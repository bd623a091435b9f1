"""A private PostgreSQL server for tests, on a socket in a temporary folder.

`postgres.py COMMAND...` runs a command with such a server's URL in GRIDPATH_TEST_POSTGRES.
"""

from __future__ import annotations

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

PATIENCE_S = 120.0
MISSING = "PostgreSQL's server is not installed"


def programs() -> Path | None:
    """The folder that holds initdb, postgres and psql; Debian keeps it off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max((path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")),
               default=None)


class Postgres:
    """Running from construction until close(). Without `durable` it skips fsync, for speed."""

    def __init__(self, durable: bool = False) -> None:
        folder = programs()
        assert folder, MISSING
        self._programs = folder
        self._durable = durable
        self._databases = itertools.count(1)
        self._process: subprocess.Popen[bytes] | None = None
        # Not under TMPDIR, which may be private to root or too long for a socket's path.
        self._folder = Path(tempfile.mkdtemp(prefix="gridpath-pg-", dir="/tmp"))
        self._as_owner: dict[str, Any] = {
            "cwd": self._folder,
            "env": {name: value for name, value in os.environ.items() if name[:2] != "PG"},
        }
        if os.geteuid() == 0:  # The server refuses to run as root.
            owner = pwd.getpwnam("postgres")
            os.chown(self._folder, owner.pw_uid, owner.pw_gid)
            self._as_owner.update(user=owner.pw_uid, group=owner.pw_gid, extra_groups=[])
        try:
            self._run("initdb", "--no-sync", "--auth=trust", "--username=gridpath",
                      "--encoding=UTF8", "--locale=C", "data")
            self.start()
        except BaseException:
            self.close()
            raise

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://gridpath@/{database}?host={self._folder}&port=5432"

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"test{next(self._databases)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def sql(self, statement: str, url: str | None = None) -> str:
        return self._run("psql", "-XAtc", statement, url or self.url()).strip()

    def dump(self, url: str) -> str:
        return self._run("pg_dump", "--inserts", url)

    def restore(self, dump: str, url: str) -> None:
        self._run("psql", "-Xq", "--set=ON_ERROR_STOP=1", url, given=dump)

    def start(self) -> None:
        log_file = self._folder / "server.log"
        with log_file.open("ab") as log:
            self._process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", "-k", self._folder, "-h", "",
                 "-c", f"fsync={'on' if self._durable else 'off'}", "-c", "shared_buffers=32MB"],
                stdout=log, stderr=log, **self._as_owner)
        deadline = time.monotonic() + PATIENCE_S
        ready = [str(self._programs / "pg_isready"), "-qd", self.url()]
        while subprocess.run(ready, **self._as_owner).returncode != 0:
            assert self._process.poll() is None and time.monotonic() < deadline, \
                log_file.read_text()
            time.sleep(0.05)

    def stop(self) -> None:
        """As a crash would: clients are cut off, and the next start recovers from the log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
            self._process = None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Every process of the server is stopped meanwhile, and no connection is closed."""
        assert self._process
        first = self._process.pid
        os.kill(first, signal.SIGSTOP)
        stopped = [first]
        try:
            for entry in Path("/proc").glob("[0-9]*/stat"):
                with suppress(OSError):
                    if int(entry.read_text().rsplit(")", 1)[1].split()[1]) == first:
                        stopped.append(int(entry.parent.name))
                        os.kill(stopped[-1], signal.SIGSTOP)
            yield
        finally:
            for pid in reversed(stopped):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)

    @property
    def socket_file(self) -> Path:
        return self._folder / ".s.PGSQL.5432"

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program: str, *arguments: str, given: str = "") -> str:
        done = subprocess.run([self._programs / program, *arguments], input=given, text=True,
                              capture_output=True, timeout=PATIENCE_S, **self._as_owner)
        assert done.returncode == 0, done.stderr
        return str(done.stdout)

    def __enter__(self) -> Postgres:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def main(command: list[str]) -> int:
    if not programs():
        print(f"{MISSING}, so the tests that need it are skipped", file=sys.stderr)
        return subprocess.run(command).returncode
    with Postgres() as server:
        environment = {**os.environ, "GRIDPATH_TEST_POSTGRES": server.url()}
        return subprocess.run(command, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
