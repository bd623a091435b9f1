"""The SQLite store through the server: restarts, refusals, damage, a full disk and eviction."""

import random
import resource
import time

import pytest
from harness import run_cli, wait_until
from stored import names_in, paint, rows_of, sql


@pytest.fixture
def file(tmp_path):
    return tmp_path / "store.db"


@pytest.fixture
def serve(start_server, file):
    return lambda *flags: start_server("--store", f"sqlite:{file}", *flags)


def noise(side, seed=0):
    chance = random.Random(seed)
    return "\n".join("".join(chance.choices(".#2345", k=side)) for _ in range(side))


def refusal(file):
    """Why a server will not start on `file`, which must be left as it was."""
    before = {each: each.read_bytes() for each in file.parent.iterdir()}
    done = run_cli("serve", "--port", 0, "--store", f"sqlite:{file}")
    assert done.returncode != 0 and str(file) in done.stderr
    assert {each: each.read_bytes() for each in file.parent.iterdir()} == before
    return done.stderr


def test_a_crash_keeps_all_that_describes_a_grid(serve):
    server = serve()
    server.upload("a", {"rows": [".W."], "legend": {"W": 2.5}, "diagonal": "always",
                        "index": False, "ttl_s": 3600})
    before = paint(server, "a", (1, 0), legend={"W": 4}).ok()
    server.upload("transient", "..", persist=False)
    server.kill()

    server = serve()
    [listed] = server.get("/v1/grids").ok()["grids"]
    assert server.metrics()["gridpath_grids_cached"] == 0
    for field in ("name", "id", "version", "width", "diagonal", "legend", "open_cells", "ttl_s"):
        assert listed[field] == before[field] == server.get("/v1/grids/a").ok()[field]
    assert server.get("/v1/grids/a", wait="index").ok()["index"] == "none"
    paint(server, "a", (1, 0), "original").ok()
    assert server.path("a", (0, 0), (2, 0))["cost"] == 5


def test_a_ttl_runs_on_after_a_restart(serve):
    server = serve()
    server.upload("match", "..", ttl_s=1)
    server.upload("base", "..")
    server.kill()
    server = serve()
    wait_until(lambda: names_in(server) == ["base"])


def test_load_keeps_edits_until_the_file_changes(serve, tmp_path):
    arena = tmp_path / "arena.txt"
    arena.write_text("...")
    with serve("--load", arena) as server:
        paint(server, "arena", (0, 0)).ok()
    with serve("--load", arena) as server:
        assert rows_of(server, "arena") == ["#.."]
    arena.write_text("....")
    assert rows_of(serve("--load", arena), "arena") == ["...."]


def test_forks_do_not_copy_their_base(serve, file):
    with serve() as server:
        server.upload("base", noise(700), index=False)
    alone = file.stat().st_size
    with serve() as server:
        for number in range(50):
            server.upload(f"match{number}", {"from": "base"})
            paint(server, f"match{number}", (number, 0), "9").ok()
    assert file.stat().st_size < 1.5 * alone


def test_a_backup_of_a_running_server_restores(serve, start_server, file, tmp_path):
    server = serve()
    server.upload("a", "...")
    paint(server, "a", (0, 0)).ok()
    sql(file, f"VACUUM INTO '{tmp_path / 'b'}'")
    paint(server, "a", (1, 0)).ok()
    assert rows_of(start_server("--store", f"sqlite:{tmp_path / 'b'}"), "a") == ["#.."]


def test_refuses_a_newer_format(serve, file):
    serve().stop()
    sql(file, "PRAGMA user_version = 99")
    assert "newer" in refusal(file)


def test_refuses_files_that_are_not_ours(file):
    file.write_text("my notes\n")
    assert "not an SQLite database" in refusal(file)
    file.unlink()
    sql(file, "CREATE TABLE players (name)")
    assert "another program's" in refusal(file)


def test_refuses_a_second_server(serve, file):
    server = serve()
    done = run_cli("serve", "--port", 0, "--store", f"sqlite:{file}")
    assert done.returncode != 0 and "in use by another" in done.stderr
    server.upload("a", "..")


@pytest.mark.parametrize("damage", [
    "UPDATE gridpath_layers SET data = zeroblob(length(data)) WHERE key IN "
    "(SELECT original FROM gridpath_grids WHERE name = 'bad')",
    "UPDATE gridpath_log SET data = 'text' WHERE name = 'bad'",
    "DELETE FROM gridpath_log WHERE name = 'bad'",
])
def test_a_damaged_grid_is_named_and_the_others_serve(serve, file, damage):
    with serve() as server:
        for name in ("bad", "good"):
            server.upload(name, "...")
            paint(server, name, (0, 0)).ok()
    sql(file, damage)
    server = serve()
    assert "bad" in server.get("/v1/grids/bad").problem(500, "grid_damaged")["detail"]
    assert "damaged" in server.log
    assert rows_of(server, "good") == ["#.."]
    assert names_in(server) == ["bad", "good"]
    server.delete("/v1/grids/bad").ok()


@pytest.mark.parametrize("method, body, left", [("DELETE", None, ["good"]),
                                                ("PUT", "..", ["bad", "good"])])
def test_a_grid_with_a_lost_page_can_be_deleted_or_replaced(serve, file, method, body, left):
    with serve() as server:
        server.upload("good", "...")
        server.upload("bad", noise(700), index=False)
    with file.open("r+b") as pages:
        pages.seek(-10 * 4096, 2)  # The large snapshot fills the end of the file.
        pages.write(bytes(4096))
    server = serve()
    assert "bad" in server.get("/v1/grids/bad").problem(500, "grid_damaged")["detail"]
    server.request(method, "/v1/grids/bad", body).ok()
    server.kill()
    server = serve()
    assert names_in(server) == left
    assert all(server.path(name, (0, 0), (1, 0))["cost"] == 1 for name in left)


def test_deleting_grids_makes_room_on_a_full_disk(serve):
    server = serve()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (300_000, 300_000))
    body, stored = noise(100), []
    while (answer := server.put(f"/v1/grids/g{len(stored)}", body, index=False)).status == 201:
        stored.append(answer.json["name"])
    answer.problem(507, "out_of_space")
    for name in stored:
        server.delete(f"/v1/grids/{name}").ok()
    server.upload("new", noise(400), index=False)
    assert names_in(server) == ["new"]


def test_a_full_disk_is_507_with_nothing_half_done(serve):
    server = serve()
    server.upload("a", "...")
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, most))
    for name in ("a", "b"):
        server.put(f"/v1/grids/{name}", noise(1000), index=False).problem(507, "out_of_space")
    assert paint(server, "a", (0, 0)).ok()["version"] == 2

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    server.upload("c", noise(1000), index=False)
    server.kill()
    server = serve()
    assert names_in(server) == ["a", "c"]
    assert rows_of(server, "a") == ["#.."]


def test_more_grids_than_fit_in_memory_all_answer(serve):
    server = serve("--memory-limit", "48MiB")
    for number in range(30):
        server.upload(f"g{number}", {"width": 1024, "height": 1024, "blocked": [[number, 1]]},
                      index=False)
    for number in range(30):
        assert server.path(f"g{number}", (0, 0), (number, 1))["reason"] == "goal_blocked"
    assert server.metrics()["gridpath_grid_evictions_total"] > 0


def test_grids_that_cannot_leave_memory_are_never_lost(serve):
    server = serve("--memory-limit", "48MiB")
    body = {"width": 1024, "height": 1024, "blocked": [], "persist": False, "index": False}
    statuses = {f"g{n}": server.put(f"/v1/grids/g{n}", body).status for n in range(30)}
    assert set(statuses.values()) == {201, 507}
    for name, status in statuses.items():
        assert server.get(f"/v1/grids/{name}").status == (200 if status == 201 else 404)


def test_a_grid_in_use_outlasts_a_full_disk_and_its_eviction(serve, file):
    server = serve("--memory-limit", "24MiB")
    if server.is_sanitized:
        pytest.skip("under a sanitizer, evicting the grid could take all of its ttl")
    for number in range(12):
        server.upload(f"g{number}", {"width": 1024, "height": 1024, "blocked": []}, index=False)
    server.upload("match", "...", ttl_s=3)
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, most))
    for _ in range(20):
        server.path("match", (0, 0), (2, 0))
        time.sleep(0.25)
    for number in range(12):
        server.get(f"/v1/grids/g{number}").ok()
    loads = server.metrics()["gridpath_grid_loads_total"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))

    # Until the store has been put right, or the grid has gone.
    wait_until(lambda: not sql(file, "SELECT 1 FROM gridpath_grids WHERE name = 'match' "
                               f"AND leased_until_ms < {time.time() * 1000}"))
    server.path("match", (0, 0), (2, 0))
    assert server.metrics()["gridpath_grid_loads_total"] == loads + 1, "it had been evicted"
