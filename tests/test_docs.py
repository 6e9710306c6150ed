import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", ["usage", "training", "evaluation"])
def test_the_examples_run(run, examples, tmp_path, monkeypatch, name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^extrait (.*)", page, re.MULTILINE)
    assert commands
    for command in commands:
        done = run(*shlex.split(command))
        assert done.returncode == 0, done.stderr
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
