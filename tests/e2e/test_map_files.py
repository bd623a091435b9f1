"""Map files through the real program: Tiled's own exports, forms, and the two file commands."""

import csv
import json
import os
import shutil
import subprocess

import pytest
from harness import run_cli

TILED_LAYERS = {
    "desert": "Ground",
    "isometric_grass_and_water": "Tile Layer 1",
    "orthogonal-outside": "Fringe",
    "perspective_walls": "Walls",
    "sewers": "Top",
}
ENCODINGS = ["XML", "CSV", "Base64", "Base64Zlib", "Base64Gzip", "Base64Zstandard"]

# One run of Tiled saves a map in each encoding, finite and infinite, as TMX and TMJ.
RESAVE = """
const [source, folder, encodings] = %s;
const map = tiled.mapFormat("tmx").read(source);
tiled.mapFormat("csv").write(map, `${folder}/cells.csv`);
for (const infinite of [false, true]) {
  map.infinite = infinite;
  for (const encoding of encodings) {
    map.layerDataFormat = TileMap[encoding];
    tiled.mapFormat("tmx").write(map, `${folder}/${encoding}-${infinite}.tmx`);
    tiled.mapFormat("json").write(map, `${folder}/${encoding}-${infinite}.tmj`);
  }
}
"""


def resave_with_tiled(source, folder):
    if not shutil.which("tiled"):
        pytest.skip("install tiled to compare with its exports")
    script = folder / "resave.js"
    script.write_text(RESAVE % json.dumps([str(source), str(folder), ENCODINGS]))
    settings = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder), "PATH": os.environ["PATH"]}
    subprocess.run(["tiled", "--evaluate", script], env=settings, check=True, timeout=120)
    files = sorted(folder.glob("*.tm[xj]"))
    assert len(files) == 4 * len(ENCODINGS)
    return files


def exported_costs(server, name):
    rows = server.get(f"/v1/grids/{name}/export", format="csv").text.splitlines()
    return [[float(cost) for cost in row] for row in csv.reader(rows)]


@pytest.mark.parametrize("name", TILED_LAYERS)
def test_tiled_maps_give_the_cells_of_tileds_own_csv(server, maps, tmp_path, name):
    source, layer = maps / "tiled" / f"{name}.tmx", TILED_LAYERS[name]
    files = resave_with_tiled(source, tmp_path)
    table = next(path for path in (tmp_path / f"cells_{layer}.csv", tmp_path / "cells.csv")
                 if path.exists())
    # Tiled's CSV counts tiles from 0, keeps their flags, and has -1 for no tile.
    ids = [[0 if tile == "-1" else (int(tile) & 0xFFFFFFF) + 1 for tile in row]
           for row in csv.reader(table.read_text().splitlines())]
    legend = {tile: tile + 1 for row in ids for tile in row}

    def cells(body, **options):
        summary = server.upload("tiled", body, index=False, **options)
        assert summary.get("origin") in (None, [0, 0])
        # An infinite map is padded to whole chunks.
        return [row[:len(ids[0])] for row in exported_costs(server, "tiled")[:len(ids)]]

    walls = [[0 if tile else 1 for tile in row] for row in ids]
    assert cells(table.read_bytes(), legend={"-1": 1}, others="wall") == walls
    for file in [source, *files]:
        costs = cells(file.read_bytes(), terrain_layer=layer, legend=legend)
        height, width = len(costs), len(costs[0])
        assert not any(tile for y, row in enumerate(ids) for x, tile in enumerate(row)
                       if y >= height or x >= width), file.name
        assert costs == [[tile + 1 for tile in row[:width]] for row in ids[:height]], file.name
        assert cells(file.read_bytes(), layer=layer) == [row[:width] for row in walls[:height]]


def test_tiled_maps_that_cannot_be_read_say_why(server, maps):
    def put(name):
        return server.put("/v1/grids/refused", (maps / "tiled" / name).read_bytes())

    assert "hexagonal" in put("hexagonal-mini.tmx").problem(422, "unsupported")["detail"]
    assert '"Bottom", "Top"' in put("sewers.tmx").problem(400, "bad_map")["detail"]


def test_curl_can_send_a_form(server, tmp_path):
    if not shutil.which("curl"):
        pytest.skip("install curl")
    (tmp_path / "costs.csv").write_text("a;b\n1;2,5\n")
    answer = subprocess.run(
        ["curl", "-sS", "--noproxy", "*", "-F", "map=@costs.csv", "-F", "diagonal=always",
         f"{server.url}/v1/grids/form"], cwd=tmp_path, capture_output=True, check=True)
    summary = json.loads(answer.stdout)
    assert (summary["format"], summary["diagonal"]) == ("csv", "always")
    assert "header" in summary["warnings"][0]
    assert exported_costs(server, "form") == [[1, 2.5]]


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor.txt").write_text("...\n##5\n...\n")
    return tmp_path / "corridor.txt"


def test_path_draws_the_route(corridor):
    done = run_cli("path", corridor, "--start", "0,0", "--goal", "1,2", "--shape", "turns")
    assert (done.returncode, done.stdout) == (0, "S**\n##*\n.G*\nfound: cost 9, 4 waypoints\n")


def test_path_answers_in_json(corridor):
    done = run_cli("path", corridor, "--start", "0,0", "--goal", "1,2", "--json",
                   "--legend", '{"5":"wall"}')
    assert (done.returncode, json.loads(done.stdout)["reason"]) == (0, "unreachable")


def test_path_shrinks_a_long_route_to_fit_a_terminal(tmp_path):
    (tmp_path / "field.json").write_text('{"width":1000,"height":1000}')
    done = run_cli("path", tmp_path / "field.json", "--start", "0,0", "--goal", "999,999")
    lines = done.stdout.splitlines()
    assert lines[0].startswith("S") and lines[-3].endswith("G")
    assert len(lines) <= 82 and "cost 1998" in lines[-1]


@pytest.mark.parametrize("start", ["9,9", "x"])
def test_path_refuses_a_bad_point(corridor, start):
    done = run_cli("path", corridor, "--start", start, "--goal", "0,0")
    assert done.returncode == 1 and "start" in done.stderr


def test_convert_writes_by_extension_and_loses_nothing(corridor, tmp_path):
    assert run_cli("convert", corridor, tmp_path / "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_text() == "1,1,1\n0,0,5\n1,1,1\n"
    assert run_cli("convert", tmp_path / "out.csv", "--to", "text").stdout == corridor.read_text()

    (tmp_path / "out.png").write_text("precious")
    done = run_cli("convert", corridor, tmp_path / "out.png")
    assert done.returncode == 1 and "would lose the cost 5" in done.stderr
    assert (tmp_path / "out.png").read_text() == "precious"
    assert "cannot read" in run_cli("convert", tmp_path / "missing").stderr
    assert "cannot write" in run_cli("convert", corridor, tmp_path / "no" / "out.csv").stderr
