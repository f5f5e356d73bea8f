"""Pictures of results, and the page's server as the package starts it."""

import json
import subprocess
import sys
import urllib.request
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import posgame
from posgame.errors import InputError

COMMAND = [sys.executable, "-m", "posgame"]


def texts(svg: str | None, kind: str) -> list[str | None]:
    assert svg is not None
    return [
        text.text for group in ElementTree.fromstring(svg) if group.get("class") == kind for text in group
    ]


def test_a_play_is_drawn_as_its_record_is(tmp_path: Path) -> None:
    record = tmp_path / "game.json"
    result = posgame.play(board="complete:20", goal="copy:binary-tree:20", record=record)
    assert result._repr_svg_() == subprocess.check_output([*COMMAND, "draw", record], text=True)
    flags = [f"{record}:9", "--format", "tikz", "--show", "target"]
    assert result.tikz(9, subject="target") == subprocess.check_output([*COMMAND, "draw", *flags], text=True)


def test_a_line_of_best_play_is_drawn_in_the_callers_labels() -> None:
    labels = ["<b>", "a", "b", "c"]
    svg = posgame.solve(board=nx.complete_graph(labels), goal="connected")._repr_svg_()
    assert (texts(svg, "label"), texts(svg, "maker-number")) == (labels, ["2", "4", "6"])


def test_a_large_play_has_no_picture() -> None:
    result = posgame.play(board="complete:3000", goal="hamilton-path")
    assert result._repr_svg_() is None
    with pytest.raises(InputError, match="too large to draw"):
        result.svg()


def test_the_server_starts_its_workers_through_python() -> None:
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().split()[1]
            request = urllib.request.Request(
                f"{address}api/list", b"{}", {"content-type": "application/json"}
            )
            lines = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).readlines()
            assert "sim" in json.loads(lines[-1])["answer"]["classics"]
        finally:
            server.terminate()


def test_a_record_or_a_list_of_claims_is_drawn(tmp_path: Path) -> None:
    result = posgame.play("hex:3", record=tmp_path / "game.json")
    assert posgame.draw(from_=f"{tmp_path / 'game.json'}:3").tikz() == result.tikz(3)
    claims = [((0, 0), (0, 1)), ((1, 1), (0, 1)), ((1, 0), (1, 1))]
    picture = posgame.draw(board=nx.grid_2d_graph(2, 2), goal="connected", first="maker", claims=claims)
    assert texts(picture.svg(), "maker-number") == ["1", "3"]
    with pytest.raises(InputError, match="is not a cell"):
        posgame.draw("hex:3", claims=["z9"])


def test_plots_are_imported_on_demand() -> None:
    script = "import posgame, sys; assert 'matplotlib' not in sys.modules; posgame.plot.win_rate"
    subprocess.run([sys.executable, "-c", script], check=True)
