import csv
import json
import random

import pytest

from extrait.metrics.patterns import Patterns

SUBJECTS = ["La dette", "La production", "La dépense", "La recette", "La consommation"]
RISE = "<NOUN> connaît une <hausse|baisse> de <NUM> %"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Six notes, with twelve rises and six falls in all."""
    rng, rows = random.Random(0), []
    for number in range(6):
        ways = ("hausse", "hausse", "baisse")
        moves = [
            f"{rng.choice(SUBJECTS)} connaît une {way} de {rng.randint(2, 90)},5 %." for way in ways
        ]
        text = " ".join([*moves, f"Le conseil municipal est élu depuis {1990 + number}."])
        rows.append({"id": f"=note {number}", "text": text, "summary": moves[2]})
    path = tmp_path_factory.mktemp("notes") / "notes.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Le PIB s’inscrit en hausse de 1,2 %, et la dette s'inscrit en BAISSE de 1 200%.", 2),
        ("Le PIB s'inscrit en repli de 1 %.", 0),
        ("S'inscrit en hausse de 1 %", 0),
        ("Le PIB s'inscrit en hausse de moitié.", 0),
    ],
)
def test_a_pattern_matches_its_choices_and_slots(text, count):
    assert Patterns(["<NOUN> s'inscrit en <hausse|baisse> de <NUM> %"]).count(text)[0] == count


def test_recurring_phrases_become_a_pattern_with_slots(run, reports, examples):
    done = run("patterns", reports, "--contrast", examples / "conjoncture.txt", "--format", "json")
    result = json.loads(done.stdout)
    [pattern] = [each for each in result["patterns"] if each["pattern"] == RISE]
    assert (pattern["frequency"], pattern["documents"]) == (18, 6)
    assert pattern["specificity"] > 10
    assert "dette" in pattern["fillers"][0]["words"]
    assert [each["source"] for each in pattern["examples"]] == ["=note 0", "=note 1", "=note 2"]
    assert {"connaître", "hausse"} <= {each["word"] for each in result["support_lexicon"]}
    assert "conseil municipal" in [each["word"] for each in result["terms"]]


def test_the_csv_is_inert_and_gives_evaluate_its_idiomaticity(run, reports, tmp_path):
    path = tmp_path / "patterns.csv"
    run("patterns", reports, "--top", 1, "--output", path)
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert {row["source"] for row in rows} == {"'=note 0"}
    (tmp_path / "other.txt").write_text(
        "Une baisse.\n" * 4 + "Elle connaît une baisse de 3 %.\n" * 2
    )
    systems = ["-m", "lead", "-n", 1, "--predictions", tmp_path / "other.txt"]
    done = run("evaluate", reports, *systems, "--patterns", path, "--format", "json")
    shares = [each["idiomaticity"] for each in json.loads(done.stdout)["models"].values()]
    assert shares == [1, pytest.approx(1 / 3)]


def test_a_models_heads_give_the_links_for_a_page(run, browser, reports, hub, tmp_path):
    path, model = tmp_path / "patterns.html", hub("distilbert/distilbert-base-multilingual-cased")
    done = run("patterns", reports, "-m", model, "--output", path)
    assert done.returncode == 0, done.stderr
    page = browser.new_page()
    page.goto(path.as_uri())
    assert f"Links: the heads of {model}" in page.inner_text("main")
    assert "de <NUM> %" in page.locator("summary").first.inner_text()
    page.locator("summary").first.click()
    assert "=note" in page.locator("details").first.inner_text()


def test_too_little_text_and_a_wrong_file_are_named(refused, reports, examples):
    assert "no phrase recurs 3 times" in refused("patterns", examples / "conjoncture.txt")
    assert "not a file of patterns" in refused("evaluate", reports, "--patterns", reports)
