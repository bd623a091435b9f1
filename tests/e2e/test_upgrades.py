"""Stores that earlier releases wrote. Each file in stores/ holds the same three grids."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import run_cli, wait_until
from stored import changes_of, paint, rows_of, sql

FIXTURES = Path(__file__).parent / "stores"


def restored(database, dump):
    url = database.new_database()
    database.restore(dump.read_text(), url)
    return url


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def old_store(request, tmp_path):
    """The --store of a copy of each fixture."""
    fixture = FIXTURES / request.param
    if fixture.suffix == ".sql":
        return restored(request.getfixturevalue("database"), fixture)
    return f"sqlite:{shutil.copy(fixture, tmp_path)}"


def versions_in(server):
    return {grid["name"]: grid["version"] for grid in server.get("/v1/grids").ok()["grids"]}


def test_opens_the_store_of_every_release(start_server, old_store):
    server = start_server("--store", old_store)
    assert versions_in(server) == {"arena": 301, "match": 2, "wide": 1}
    assert server.get("/v1/grids").ok()["grids"][0]["diagonal"] == "no_corners"
    assert server.path("arena", (0, 0), (2, 0))["cost"] == 3.5
    assert server.path("match", (0, 0), (2, 0))["status"] == "no_path"
    paint(server, "match", (1, 0), "original").ok()
    assert server.path("match", (0, 0), (2, 0))["cost"] == 3.5
    paint(server, "arena", (1, 1), "original").ok()
    assert server.path("arena", (0, 1), (2, 1))["cost"] == 2
    assert server.path("wide", (0, 0), (299, 0))["cost"] == sum(range(2, 301))


def test_an_upgraded_grid_takes_links_and_barriers(start_server, old_store):
    server = start_server("--store", old_store)
    server.patch("/v1/grids/match", {"links": [{"id": "jump", "from": [0, 0], "to": [2, 0]}]}).ok()
    server.patch("/v1/grids/arena", {"barriers": [{"between": [[0, 0], [1, 0]]}]}).ok()
    server.kill()

    server = start_server("--store", old_store)
    arena, match, wide = server.get("/v1/grids").ok()["grids"]
    assert (arena["barrier_count"], match["link_count"]) == (1, 1)
    assert not {"layout", "link_count", "barrier_count"} & set(wide)
    assert server.path("match", (0, 0), (2, 0))["cost"] == 1
    assert server.path("arena", (0, 0), (2, 0))["status"] == "no_path"


def test_an_upgraded_grid_has_history_from_then_on(start_server, old_store):
    server = start_server("--store", old_store)
    assert [grid["oldest_version"] for grid in server.get("/v1/grids").ok()["grids"]] == [301, 2, 1]
    assert changes_of(server, "arena") == []
    before = server.get("/v1/grids/arena/export").ok()
    paint(server, "arena", (0, 0)).ok()
    server.upload("arena", "..")
    server.kill()

    server = start_server("--store", old_store)
    assert server.get("/v1/grids/arena/export", at_version=301).ok() == before
    assert [change["version"] for change in changes_of(server, "arena")] == [302, 303]
    server.get("/v1/grids/arena/export", at_version=300).problem(410, "version_gone")
    server.get("/v1/grids/wide/history", after=0).problem(410, "version_gone")


def test_replicas_that_start_together_upgrade_once(start_server, database):
    url = restored(database, FIXTURES / "format-1.sql")
    with ThreadPoolExecutor(4) as threads:
        replicas = list(threads.map(lambda _: start_server("--store", url), range(4)))
    assert all(rows_of(replica, "match") == [".#.", ".#."] for replica in replicas)
    paint(replicas[0], "match", (1, 1), "open").ok()
    wait_until(lambda: all(rows_of(replica, "match") == [".#.", "..."] for replica in replicas))


@pytest.mark.parametrize("dump, column", [("format-1.sql", "version"),
                                          ("format-2.sql", "open_cells")])
def test_an_older_replica_can_no_longer_read_or_edit(start_server, database, dump, column):
    url = restored(database, FIXTURES / dump)
    its_statements = [f"SELECT name, id, {column} FROM gridpath_grids",
                      f"UPDATE gridpath_grids SET {column} = 2 WHERE name = 'none'"]
    for statement in its_statements:
        database.sql(statement, url)
    start_server("--store", url).stop()
    for statement in its_statements:
        with pytest.raises(AssertionError, match=f'column "{column}"'):
            database.sql(statement, url)


def test_a_failed_upgrade_leaves_postgresql_as_it_was(database):
    url = restored(database, FIXTURES / "format-1.sql")
    database.sql("CREATE TABLE gridpath_history (in_the_way TEXT)", url)
    done = run_cli("serve", "--port", 0, "--store", url)
    assert done.returncode != 0 and "unchanged" in done.stderr
    assert database.sql("SELECT format, max(version) FROM gridpath_format, gridpath_grids "
                        "GROUP BY format", url) == "1|301"


def test_a_failed_upgrade_leaves_sqlite_as_it_was(tmp_path):
    file = Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    sql(file, "CREATE TABLE gridpath_history (in_the_way TEXT)")
    done = run_cli("serve", "--port", 0, "--store", f"sqlite:{file}")
    assert done.returncode != 0 and "gridpath_history" in done.stderr
    assert sql(file, "PRAGMA user_version") == [(1,)]
    assert sql(file, "SELECT max(version) FROM gridpath_grids") == [(301,)]
