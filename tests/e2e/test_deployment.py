"""The files in docker/, with local processes in place of containers.

nginx runs the shipped configuration, with only its addresses and paths replaced.
"""

import asyncio
import json
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack

import postgres
import pytest
import websockets.client
import websockets.exceptions
import yaml
from harness import PATIENCE_S, ROOT, Client, Stream, wait_until

DOCKER = ROOT / "docker"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    log_format upstreams '$request_uri $upstream_addr';
    access_log access.log upstreams;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def start_nginx(tmp_path):
    """Takes a file of docker/nginx, the port that it should listen on, and other replacements."""
    if not NGINX:
        pytest.skip("nginx is not installed")
    with ExitStack() as started:
        def start(name, port, replacements):
            site = (DOCKER / "nginx" / name).read_text()
            for old, new in replacements.items():
                assert old in site
                site = site.replace(old, new)
            (tmp_path / "site.conf").write_text(site)
            (tmp_path / "nginx.conf").write_text(MAIN_CONFIGURATION)
            (tmp_path / "snippets").symlink_to(DOCKER / "nginx")
            process = started.enter_context(
                subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]))
            started.callback(process.terminate)

            def listening():
                assert process.poll() is None, "nginx refused its configuration"
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            wait_until(listening, "nginx")

        yield start


@pytest.fixture
def tls_port(start_server, start_nginx, tmp_path):
    server = start_server("--token", "secret", "--max-upload", "3MiB")
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem".split(),
        cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    start_nginx("tls.conf", port, {"127.0.0.1:8080": f"127.0.0.1:{server.port}",
                                   "listen 443": f"listen 127.0.0.1:{port}",
                                   "/etc/ssl/gridpath": str(tmp_path)})
    return port


def test_tls_carries_large_uploads_tokens_and_errors(tls_port, tmp_path):
    def post(route, body, token="secret"):
        return json.loads(subprocess.run(
            ["curl", "-sS", "--noproxy", "*", "--cacert", tmp_path / "certificate.pem",
             "--data-binary", "@-", "--oauth2-bearer", token,
             f"https://127.0.0.1:{tls_port}/v1/grids/{route}"],
            input=body, text=True, check=True, stdout=subprocess.PIPE, timeout=PATIENCE_S).stdout)

    row = "." * 1024 + "\n"
    assert post("wide?index=false", row * 1100)["height"] == 1100  # Past nginx's default limit.
    query = '{"start":[0,0],"goal":[3,4]}'
    assert post("wide/path", query)["cost"] == 7
    assert post("wide/path", query, token="wrong")["code"] == "unauthorized"
    assert post("wide", row * 4000)["code"] == "too_large"


def test_tls_carries_the_stream_of_its_own_origin_only(tls_port, tmp_path):
    trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")

    async def authenticate(origin):
        async with websockets.client.connect(f"wss://127.0.0.1:{tls_port}/v1/stream", ssl=trust,
                                             origin=origin, open_timeout=PATIENCE_S) as stream:
            await stream.send(json.dumps({"id": 1, "op": "auth", "body": {"token": "secret"}}))
            return json.loads(await asyncio.wait_for(stream.recv(), PATIENCE_S))

    assert "result" in asyncio.run(authenticate(f"https://127.0.0.1:{tls_port}"))
    with pytest.raises(websockets.exceptions.InvalidStatusCode, match="403"):
        asyncio.run(authenticate("https://other.example"))


@pytest.fixture
def database():
    if not postgres.programs():
        pytest.skip(postgres.MISSING)
    with postgres.Postgres() as running:
        yield running.new_database()


@pytest.fixture
def cluster(database, start_server, start_nginx):
    """A client of nginx, and the replicas by their address."""
    replicas = [start_server("--store", database) for _ in range(2)]
    addresses = [f"127.0.0.1:{replica.port}" for replica in replicas]
    port = free_port()
    start_nginx("replicas.conf", port, {"gridpath-1:8080": addresses[0],
                                        "gridpath-2:8080": addresses[1],
                                        "listen 8080": f"listen 127.0.0.1:{port}"})
    return Client(port), dict(zip(addresses, replicas))


def upstreams(folder, count):
    """The replica that answered each target, once nginx has logged `count` requests."""
    log = folder / "access.log"
    wait_until(lambda: log.read_text().count("\n") >= count, "nginx's log")
    return dict(line.split(" ", 1) for line in log.read_text().splitlines())


def test_a_grids_requests_and_its_stream_reach_one_replica(cluster, tmp_path):
    front, replicas = cluster
    names = [f"match-{n}" for n in range(40)]
    for name in names:
        front.upload(name, "...")
        assert front.path(name, [0, 0], [2, 0])["cost"] == 2
        with Stream(front.port, target=f"/v1/stream?route={name}") as stream:
            reply = stream.call("path", name, {"start": [0, 0], "goal": [1, 0]})
        assert reply["result"]["cost"] == 1
    seen = upstreams(tmp_path, 3 * len(names))
    for name in names:
        home = seen[f"/v1/grids/{name}"]
        assert seen[f"/v1/grids/{name}/path"] == seen[f"/v1/stream?route={name}"] == home
    assert set(seen.values()) == set(replicas)


def test_the_other_replica_takes_over_with_every_edit(cluster, tmp_path):
    front, replicas = cluster
    front.upload("lane", "...\n...")
    edited = front.patch("/v1/grids/lane", {"edits": [{"at": [1, 0], "to": "wall"}]}).ok()
    replicas[upstreams(tmp_path, 2)["/v1/grids/lane"]].kill()
    assert front.path("lane", [0, 0], [2, 0], min_version=edited["version"])["cost"] == 4


def test_the_compose_settings_guard_the_server_with_the_secrets_drawn(start_server, tmp_path):
    def draw():
        subprocess.run([DOCKER / "make-secrets", tmp_path], check=True)
        return [(tmp_path / name).read_text() for name in ("token", "read-token")]

    token, read_token = draw()
    assert draw() == [token, read_token]
    service = yaml.safe_load((DOCKER / "services.yaml").read_text())["services"]["gridpath"]
    server = start_server(token=token, env={name: value.replace("/secrets", str(tmp_path))
                                            for name, value in service["environment"].items()})
    server.upload("lane", "...")
    server.client().get("/metrics").problem(401, "unauthorized")
    assert server.client(read_token).get("/metrics").status == 200
    server.client(read_token).delete("/v1/grids/lane").problem(403, "forbidden")
