"""What is installed works away from the checkout: the server, the library and the package."""

import shutil
import subprocess

import harness
import pytest
from harness import BINARY, ROOT

BUILD = BINARY.parent


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that was moved afterwards, so that nothing can rely on where it was."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def check_example(folder, *settings):
    run("cmake", "-S", ROOT / "examples" / "library", "-B", folder, "-G", "Ninja", *settings)
    run("cmake", "--build", folder)
    assert run(folder / "first_path") == "cost 6: 0,0 0,1 0,2 1,2 2,2 2,1 2,0\n"
    assert "/boost/" not in run("ninja", "-C", folder, "-t", "deps")
    assert "Boost" not in (folder / "CMakeCache.txt").read_text()


def test_the_installed_server_serves_everything(prefix, start_server, monkeypatch):
    program = prefix / "bin" / "gridpath"
    assert bytes(ROOT / "server" / "web") not in program.read_bytes()
    assert bytes(ROOT / "proto" / "openapi.yaml") not in program.read_bytes()
    monkeypatch.setattr(harness, "BINARY", program)
    server = start_server()
    assert "<html" in server.get("/").text
    assert "/v1/grids" in server.get("/openapi.json").ok()["paths"]
    server.upload("arena", (ROOT / "examples" / "maps" / "arena.txt").read_bytes())
    assert server.path("arena", [0, 0], [19, 8])["cost"] == 33


def test_only_the_public_header_is_installed(prefix):
    assert list(prefix.rglob("*.hpp")) == [prefix / "include" / "gridpath" / "gridpath.hpp"]


def test_a_program_uses_core_through_find_package(prefix, tmp_path):
    for file in prefix.rglob("*.cmake"):
        assert str(ROOT) + "/" not in file.read_text()
    check_example(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_a_program_uses_core_through_fetch_content(tmp_path):
    # A repository of the files as they are now, committed or not.
    repository = tmp_path / "repository"
    for folder in ("cmake", "core"):
        shutil.copytree(ROOT / folder, repository / folder)
    shutil.copy(ROOT / "CMakeLists.txt", repository)
    run("git", "init", "--initial-branch=main", cwd=repository)
    run("git", "add", ".", cwd=repository)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit",
        "--no-gpg-sign", "--message=Copy", cwd=repository)
    check_example(tmp_path / "build", f"-DGRIDPATH_GIT={repository.as_uri()}")


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_debian_package_names_its_libraries_and_has_a_unit(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("gridpath_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for library in ("libc6", "libpq5", "libsqlite3-0", "libpng16", "libpugixml", "libzstd1"):
        assert library in depends
    assert "-dev" not in depends
    run("dpkg-deb", "--extract", package, tmp_path / "files")
    usr = tmp_path / "files" / "usr"
    assert run(usr / "bin" / "gridpath", "--version") == run(BINARY, "--version")
    unit = (usr / "lib/systemd/system/gridpath.service").read_text().splitlines()
    assert "ExecStart=gridpath serve" in unit
    outlasts_a_late_database = {"Wants=network-online.target", "After=network-online.target",
                                "RestartSec=2", "StartLimitIntervalSec=0"}
    assert outlasts_a_late_database <= set(unit)
    assert "MIT License" in (usr / "share/doc/gridpath/copyright").read_text()
