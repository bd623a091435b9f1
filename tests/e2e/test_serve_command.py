"""The command line around the server: flags, the environment, --load and `health`."""

import gzip
import re

import pytest

from harness import ROOT, run_cli


def serve_fails(*flags, env=None):
    done = run_cli("serve", "--store", "memory", "--port", 0, *flags, env=env)
    assert done.returncode != 0 and done.stdout == ""
    return done.stderr


def test_help_and_version():
    assert re.fullmatch(r"gridpath \d+\.\d+\.\d+\n", run_cli("--version").stdout)
    usage = run_cli("--help")
    assert usage.returncode == 0
    assert all(command in usage.stdout for command in ["serve", "path", "convert", "health"])
    assert run_cli().returncode == run_cli("sreve").returncode == 2


def test_every_flag_has_a_variable_and_is_documented():
    usage = run_cli("serve", "--help").stdout
    manual = (ROOT / "docs" / "operations.md").read_text()
    flags = re.findall(r"^  --([a-z-]+)", usage, re.MULTILINE)
    assert "memory-limit" in flags
    for flag in flags:
        assert f"GRIDPATH_{flag.upper().replace('-', '_')})" in usage
        assert f"`--{flag}`" in manual


def test_a_flag_beats_the_environment(start_server):
    server = start_server("--threads", 3,
                          env={"GRIDPATH_THREADS": "5", "GRIDPATH_MEMORY_LIMIT": "1.5GiB"})
    assert server.banner == f"listening on http://127.0.0.1:{server.port}\n"
    metrics = server.metrics()
    assert metrics["gridpath_workers"] == 3
    assert metrics["gridpath_memory_limit_bytes"] == 3 << 29


@pytest.mark.parametrize("flag, value", [
    ("--port", "65536"), ("--threads", "0"), ("--memory-limit", "lots"), ("--max-search", "-1"),
    ("--log-level", "loud"), ("--log-format", "xml"), ("--token", ""), ("--read-token", " "),
    ("--token-file", "absent"), ("--token-file", "/dev/null"), ("--cors-origin", "game.example"),
    ("--token-file", ""), ("--read-token-file", ""), ("--store", "mongodb://x"), ("--prot", "1"),
])
def test_a_bad_flag_is_named(flag, value):
    assert flag.removeprefix("--") in serve_fails(flag, value)


@pytest.mark.parametrize("name", ["TOKEN", "TOKEN_FILE", "READ_TOKEN", "READ_TOKEN_FILE"])
def test_an_empty_token_variable_does_not_leave_the_server_open(name):
    assert f"GRIDPATH_{name} is empty" in serve_fails(env={f"GRIDPATH_{name}": ""})


def test_an_empty_token_variable_is_harmless_beside_a_token(start_server):
    server = start_server("--token", "secret", wrapper=["env", "GRIDPATH_READ_TOKEN="])
    server.get("/v1/grids").problem(401, "unauthorized")


@pytest.mark.parametrize("flags", [("--token=", "--log-level=info"), ("--token", "--threads", 1)])
def test_the_next_flag_is_not_taken_for_a_token(flags):
    assert "--token" in serve_fails(*flags)


def test_a_bad_variable_is_named_and_troubles_only_serve(server):
    bad = {"GRIDPATH_THREADS": "many"}
    assert "GRIDPATH_THREADS" in serve_fails(env=bad)
    assert run_cli("health", "--port", server.port, env=bad).returncode == 0


def test_a_port_in_use_is_named(server):
    assert f"127.0.0.1:{server.port}" in serve_fails("--port", server.port)


def test_health_follows_the_servers_own_settings(start_server):
    server = start_server("--token", "unknown-to-health")
    settings = {"GRIDPATH_PORT": str(server.port), "GRIDPATH_HOST": "0.0.0.0"}
    assert run_cli("health", env=settings).returncode == 0


def test_health_fails_when_nothing_answers(server):
    with server.connect() as not_a_server:
        done = run_cli("health", "--port", not_a_server.getsockname()[1])
    assert done.returncode == 1 and "no answer" in done.stderr


def test_load_takes_files_and_folders(start_server, tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    (folder / "level 1.txt").write_text("..\n..\n")
    (folder / "packed.csv.gz").write_bytes(gzip.compress(b"1,1,5\n"))
    (folder / "packed.csv.scen").write_text("version 1\n")
    (folder / "ragged.txt").write_text("...\n..\n")
    (tmp_path / "single.json").write_text('{"rows": ["."]}')
    server = start_server("--load", folder, "--load", tmp_path / "single.json")
    widths = {grid["name"]: grid["width"] for grid in server.get("/v1/grids").ok()["grids"]}
    assert widths == {"level_1": 2, "packed": 3, "single": 1}
    assert "ragged.txt, line 2" in server.log


def test_load_stops_at_a_named_file_that_it_cannot_use(tmp_path):
    for name, rows in [("ragged.txt", "...\n..\n"), ("twin.txt", "."), ("twin.map", "..")]:
        (tmp_path / name).write_text(rows)
    assert "ragged.txt, line 2" in serve_fails("--load", tmp_path / "ragged.txt")
    assert "absent.map" in serve_fails("--load", tmp_path / "absent.map")
    assert "taken by" in serve_fails("--load", tmp_path / "twin.txt", tmp_path / "twin.map")


def test_load_keeps_edits_until_the_file_changes(start_server, tmp_path):
    def restart():
        return start_server("--load", "arena.txt", env={"GRIDPATH_STORE": ""}, cwd=tmp_path)

    (tmp_path / "arena.txt").write_text("...\n")
    with restart() as server:
        server.patch("/v1/grids/arena", {"edits": [{"at": [1, 0], "to": "wall"}]}).ok()
    assert (tmp_path / "gridpath.db").exists()
    with restart() as server:
        assert server.get("/v1/grids/arena").ok()["open_cells"] == 2
    (tmp_path / "arena.txt").write_text("....\n")
    assert restart().get("/v1/grids/arena").ok()["open_cells"] == 4
