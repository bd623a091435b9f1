"""Stopping on a signal. The harness checks that each server exits with 0."""

import os
import signal
import subprocess

import pytest
import websockets

from harness import BINARY, PATIENCE_S, program_environment, run_cli, wait_until
from raw_http import Wire, post
from workloads import (ACROSS, TINY_PATH, WIDE_PATHS, assert_serves, long_batch, upload_both,
                       wait_for_metric)


@pytest.fixture
def busy(start_server):
    def start(*flags):
        server = start_server("--threads", 1, "--max-search", "1h", *flags)
        upload_both(server)
        return server

    return start


def exit_status(server):
    return server.process.wait(PATIENCE_S)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_idle_connections_do_not_hold_the_server(busy, how):
    server = busy("--drain-timeout", "1h", "--request-timeout", "1h", "--idle-timeout", "1h")
    with Wire(server), Wire(server, b"GET /heal"):
        server.process.send_signal(how)
        assert exit_status(server) == 0


def test_work_in_flight_is_finished_while_new_work_is_refused(busy):
    server = busy("--drain-timeout", "1h", "--request-timeout", "1h")
    upload = post("/v1/grids/late", b"....\n....\n")
    with Wire(server, upload[:-3]) as uploader, Wire(server) as searcher:
        searcher.send(post(WIDE_PATHS, long_batch(4)))
        wait_until(lambda: server.metrics()["gridpath_connections"] == 3, "both to connect")
        assert_serves(server)
        server.process.terminate()

        wait_until(lambda: server.post(TINY_PATH, ACROSS).status == 503, "refusals")
        assert server.client().get("/readyz").status == 503
        assert server.client().get("/healthz").status == 200
        assert run_cli("health", "--port", server.port).returncode == 1

        uploader.send(upload[-3:])
        created = uploader.answer()
        assert (created.status, created.headers["Connection"]) == (201, "close")
        assert [result["cost"] for result in searcher.answer().ok()["results"]] == [1998] * 4
    assert exit_status(server) == 0


def test_a_stream_gets_its_answers_and_then_a_proper_close(busy):
    server = busy("--drain-timeout", "1h")
    stream = server.stream()
    stream.send({"id": "slow", "op": "paths", "grid": "wide", "body": long_batch(4)})
    assert "result" in stream.call("watch", "tiny", ACROSS)
    server.process.terminate()
    assert len(stream.receive()["result"]["results"]) == 4
    with pytest.raises(websockets.ConnectionClosedOK, match="1001"):
        stream.receive()
    assert exit_status(server) == 0


def test_the_drain_delay_serves_on_while_not_ready_until_a_second_signal(busy):
    server = busy("--drain-delay", "1h")
    server.process.terminate()
    wait_until(lambda: server.get("/readyz").status == 503, "/readyz to turn off")
    assert_serves(server.client())
    server.process.terminate()
    assert exit_status(server) == 0


def test_the_drain_timeout_bounds_the_wait(busy):
    server = busy("--drain-timeout", "100ms")
    with Wire(server, post(WIDE_PATHS, long_batch(10_000))):
        wait_for_metric(server, 'gridpath_queue_depth{lane="heavy"}', 1)
        server.process.terminate()
        assert exit_status(server) == 0
    assert "--drain-timeout" in server.log


def test_a_signal_during_a_long_load_is_a_clean_stop(tmp_path):
    endless = tmp_path / "endless.txt"
    os.mkfifo(endless)
    command = [BINARY, "serve", "--port", "0", "--store", "memory", "--load", endless]
    # Opening the pipe returns once the server has begun to read it.
    with subprocess.Popen(command, env=program_environment()) as process, endless.open("w"):
        process.terminate()
        assert process.wait(PATIENCE_S) == 0
