import pytest

from extrait.reading.sections import split_abstract

MARKDOWN = """# Revue du port

## Synthèse

Le chenal sera dragué.

## 1. Méthode

Le fond a été sondé.

### 1.1 Outils

Un sonar a servi.

## 2. Résultats

La vase monte.

## Annexe A : Coûts

La taxe augmente.
"""
PLAIN = MARKDOWN.replace("### ", "").replace("## ", "").replace("# ", "")
ALL = [line for line in MARKDOWN.splitlines() if line.endswith(".")]


@pytest.mark.parametrize(
    ("name", "text"), [("a.md", MARKDOWN), ("a.txt", PLAIN)], ids=["md", "txt"]
)
@pytest.mark.parametrize(
    ("skipped", "gone"),
    [
        ("METHODE", [1, 2]),
        ("1. Méthode", [1, 2]),
        ("1.1", [2]),
        (["outils", "Synthese"], [0, 2]),
        ("Résultats", [3]),
        ("Annexe A", [4]),
        ("coûts", [4]),
    ],
)
def test_a_section_is_skipped_with_its_subsections(sentences_of, name, text, skipped, gone):
    kept = [sentence for place, sentence in enumerate(ALL) if place not in gone]
    assert sentences_of(name, text, skip_sections=skipped) == kept


def test_a_heading_that_matches_nothing_is_noted(read_file):
    document = read_file("a.md", MARKDOWN, skip_sections="Budget")
    assert len(document.sentences) == 5
    assert '"Budget"' in document.notes[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", MARKDOWN),
        ("a.txt", PLAIN),
        ("a.txt", f"Sommaire\n\nSynthèse ...... 1\nMéthode ...... 2\n\n{PLAIN}"),
        ("a.txt", "Résumé. " + "\n\n".join(ALL)),
        ("a.md", "**Abstract.** " + "\n\n".join(ALL)),
    ],
    ids=["markdown", "plain", "contents", "run-in", "bold run-in"],
)
def test_the_abstract_is_set_apart(read_file, name, text):
    document, abstract = split_abstract(read_file(name, text))
    assert abstract == ALL[0]
    assert [sentence.text for sentence in document.sentences] == ALL[1:]


def test_a_closing_summary_is_no_abstract(read_file):
    text = "# Tides\n\nThe tide was measured at the quay for a year.\n\n# Summary\n\nIt rose."
    assert split_abstract(read_file("a.md", text)) is None
