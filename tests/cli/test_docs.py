"""The manual's examples run, and it leaves nothing out."""

import pkgutil
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from muncoda.cli import main
from muncoda.scores.measures import MEASURES
from muncoda.settings import ABOUT
from tests.loader.pdfs import as_html, typeset
from tests.samples import plan, write_folder
from tests.study.graphs import empty

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
PLANS = {
    "land": {"KEN": "Kenya", "KEN_2015": "Kenya", "TZA": "Tanzania", "UGA": "Uganda"},
    "coast": {"TON": "Tonga", "FJI": "Fiji", "WSM": "Samoa", "VUT": "Vanuatu"},
    "energy": {"QAT": "Qatar", "OMN": "Oman", "KWT": "Kuwait", "BHR": "Bahrain"},
}
REGIONS = {"land": "Africa", "coast": "Oceania", "energy": "Asia"}
OTHER_SERVER = re.compile(r"bolt://")  # tests/study/test_external.py and tests/cypher/test_copying.py do these


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    lines += re.findall(r"\? \| `(muncoda .*?)` \|", PAGES[page])
    return [line for line in lines if re.match("muncoda (?!open)", line) and not OTHER_SERVER.search(line)]


@pytest.fixture
def desk(workspace, server, tmp_path, monkeypatch):
    """The files that the examples name. Their texts are model-written, and say nothing of those countries."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NEO4J_URI", server.address().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.address().password)
    Path("plans").mkdir()
    rows = []
    for subject, countries in PLANS.items():
        for name, country in countries.items():
            text = plan(subject, len(rows)) + f"\n\n{country} needs water and finance in a drought as sea levels rise."
            Path("plans", f"{name}.pdf").write_bytes(typeset(as_html(text.split("\n\n"))))
            rows.append(
                {
                    "file": f"{name}.pdf",
                    "country": country,
                    "region": REGIONS[subject],
                    "year": 2020 + len(rows) % 2,
                    "review": text,
                }
            )
    table = pd.DataFrame(rows)
    table.drop(columns="review").to_csv("plans.csv", index=False)
    table.assign(id=table.index).to_csv("reviews.csv", index=False)
    table.assign(iso=table["file"].str[:3])[["iso", "country"]].drop_duplicates().to_csv("countries.csv", index=False)
    write_folder(Path("more-plans"), {"RWA": plan("land", 99)})
    Path("topics.txt").write_text(blocks("cli.md", "text")[0])
    yield workspace
    CliRunner().invoke(main, ["server", "stop"])


def run(line):
    result = CliRunner().invoke(main, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    assert result.output.strip(), line
    return result.output


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) or blocks(page, "python")])
def test_the_examples_of_a_page_run(page, desk):
    lines = commands(page)
    if not lines or not re.match("muncoda (run|load)", lines[0]):
        desk.run("plans", metadata="plans.csv")
    for line in lines:
        output = run(line)
        if "--study" in line:
            assert "The tables are the same" in output
        if "reviews.csv" in line:
            empty(desk)
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)


@pytest.mark.slow
def test_the_example_in_each_commands_help_runs(desk):
    examples = {name: command.epilog.splitlines()[-1].strip() for name, command in main.commands.items()}
    assert examples.pop("purge") == "muncoda purge"  # it needs the workspace's own server: tests/study/test_folder.py
    for name in sorted(examples, key=lambda name: {"run": 0, "add": 2, "remove": 3, "demo": 4}.get(name, 1)):
        if name == "demo":
            empty(desk)
        assert examples[name].startswith(f"muncoda {name}")
        if name != "open":  # it serves until Ctrl-C; tests/workbench runs it
            run(examples[name])
        assert "Example:" in run(f"muncoda {name} --help")
    assert Path("muncoda-demo/report.html").exists()


def test_every_command_setting_and_measure_is_in_the_manual():
    assert not [name for name in main.commands if not re.search(rf"`{name}[ `]", PAGES["cli.md"])]
    assert not [name for name in ABOUT if f"`{name}`" not in PAGES["settings.md"] + PAGES["words.md"]]
    assert not [name for name in MEASURES if f"`{name}`" not in PAGES["method.md"]]


def test_the_method_page_names_real_functions():
    names = re.findall(r"`((?:analytics|loader|scores)\.[\w.]+)`", PAGES["method.md"])
    assert len(names) > 30 and all(callable(pkgutil.resolve_name(f"muncoda.{name}")) for name in names)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        assert (folder / target).exists(), target
        headings = re.findall(r"^#+ (.*)", PAGES.get(Path(target).name or page, ""), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "console")[1] in (ROOT / ".ci" / "run").read_text()
