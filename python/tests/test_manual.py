"""Runs the manual, follows its links, and compares its flags and keys with the product's.

The `sh` and `python` blocks of a page run in order, in an empty folder that holds only `examples/`. A `text`
block straight after one is its output, in which `...` stands for anything. A comment just above a block says more:

    <!-- file: NAME -->        save the block as this file
    <!-- exit: 1 -->           the block ends with this status
    <!-- not run: REASON -->   only parse it
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

import posgame

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

POSGAME = [sys.executable, "-m", "posgame"]
# nauty need not be installed: this folder has what it prints, under each command's words run together.
NAUTY = shlex.quote(str(Path(__file__).parent / "nauty"))
PRELUDE = f"""set -eo pipefail
posgame() {{ {shlex.join(POSGAME)} "$@"; }}
cargo() {{ test "${{*:1:3}}" = "run --release --" && posgame "${{@:4}}"; }}
geng() {{ cat {NAUTY}/"geng$(printf %s "$@")"; }}
gentreeg() {{ cat {NAUTY}/"gentreeg$(printf %s "$@")"; }}
"""


@dataclass
class Block:
    line: int
    language: str
    code: str
    marks: dict[str, str]
    output: str | None


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    found = tokens(page)
    for before, token, after in zip([None, *found], found, [*found[1:], None]):
        assert token.type != "code_block", f"line {token.map[0] + 1}: an indented block would never run"
        if token.type == "fence":
            where = f"line {token.map[0] + 1}"
            assert token.info in {"sh", "python", "text", "json", "latex"}, f"{where}: an unknown language"
            comment = before.content if before and before.type == "html_block" else ""
            marks = dict(re.findall(r"<!-- (file|exit|not run): (.+) -->", comment))
            output = after.content if after and (after.type, after.info) == ("fence", "text") else None
            yield Block(token.map[0] + 1, token.info, token.content, marks, output)


def parse_commands(script):
    """Has posgame read the flags of each of its commands: it refuses a wrong one before it sees `--help`."""
    subprocess.run(["bash", "-n"], input=script, text=True, check=True)
    for command in re.findall(r"(?:^|[|&] +)posgame (.*)", script.replace("\\\n", ""), re.MULTILINE):
        # A variable of the shell stands for a number.
        words = shlex.split(re.sub(r"\$\w+", "1", re.split(r" (?:\||>|&&) ", command)[0]), comments=True)
        subprocess.run([*POSGAME, *words, "--help"], stdout=subprocess.DEVNULL, check=True)


def run_shell(block):
    words = ["bash", "-c", PRELUDE + block.code]
    done = subprocess.run(words, input="", capture_output=True, encoding="utf-8", timeout=120, check=False)
    status = int(block.marks.get("exit", 0))
    assert done.returncode == status, f"line {block.line}:\n{block.code}{done.stdout[-2000:]}{done.stderr}"
    return done.stdout


def compare(block, printed):
    checker, flags = doctest.OutputChecker(), doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    if block.output is not None and not checker.check_output(block.output, printed, flags):
        difference = checker.output_difference(doctest.Example(block.code, block.output), printed, flags)
        pytest.fail(f"line {block.line}:\n{block.code}{difference}", pytrace=False)


@each_page
def test_the_commands_print_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page):
        if "file" in block.marks:
            Path(block.marks["file"]).write_text(block.code, encoding="utf-8")
        elif block.language == "python":
            program = compile("\n" * block.line + block.code, page, "exec")
            if "not run" not in block.marks:
                exec(program, names)  # noqa: S102
                compare(block, capsys.readouterr().out)
        elif block.language == "sh":
            if "not run" in block.marks:
                parse_commands(block.code)
            else:
                compare(block, run_shell(block))


def test_a_wrong_flag_is_found_without_running_its_command():
    parse_commands('gentreeg 13 | posgame sweep solve --shard "$I/64" > rows.csv\nposgame serve  # forever\n')
    for wrong in ["posgame serve --prot 0", "true && posgame solve \\\n --within many"]:
        with pytest.raises(subprocess.CalledProcessError):
            parse_commands(wrong)


def inline(page):
    return [child for token in tokens(page) for child in token.children or []]


def test_the_flags_in_the_text_exist():
    commands = ["play", "solve", "verify", "check", "draw", "serve", "graph"]
    commands += [f"sweep {job}" for job in commands[:3]]
    helps = [subprocess.check_output([*POSGAME, *words.split(), "--help"], text=True) for words in commands]
    spans = [child.content for page in PAGES for child in inline(page) if child.type == "code_inline"]
    named = " ".join(span for span in spans if span.startswith(("--", "posgame ")))
    flag = re.compile(r"--[a-z][a-z-]*")
    unknown = set(flag.findall(named)) - set(flag.findall(" ".join(helps)))
    assert not unknown


def test_every_key_of_a_result_is_described(tmp_path):
    game, proof = {"board": "complete:6", "goal": "perfect-matching"}, tmp_path / "proof"
    results = {
        "play": posgame.play(**game, explain=True),
        "solve": posgame.solve(**game, proof=proof) | posgame.solve("sim", rules="waiter-client"),
        "verify": posgame.verify(**game),
        "check": posgame.check(proof),
    }
    text = (ROOT / "docs/formats/json.md").read_text(encoding="utf-8")
    sections = dict(section.split("\n", 1) for section in text.split("\n## "))
    for command, result in results.items():
        missing = result.keys() - re.findall(r"`(\w+)", sections["Every result"] + sections[command])
        assert not missing, command


def anchors(page):
    """The names that GitHub gives to the headings."""
    titles = [title.content for token, title in pairwise(tokens(page)) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each link or picture in the repository."""
    for child in inline(page):
        url = urlsplit(child.attrs.get("href") or child.attrs.get("src") or "none:")
        if not url.scheme:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment)


@each_page
def test_the_links_resolve(page):
    broken = [(to, name) for to, name in links(page) if not to.exists() or name and name not in anchors(to)]
    assert not broken


def test_the_readme_lists_every_page():
    assert not set(PAGES[1:]) - {to for to, _ in links(PAGES[0])}


def test_the_pages_that_the_code_names_exist():
    folders = [ROOT / folder for folder in ["benches", "crates", "examples", "python", "src", "tests"]]
    sources = [path for folder in folders for kind in ["rs", "py"] for path in folder.rglob(f"*.{kind}")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named and not [name for name in named if not (ROOT / name).exists()]
