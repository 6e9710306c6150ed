import csv
import gzip
import io
import json
import lzma

import pyarrow
import pyarrow.parquet
import pytest

from extrait import InputError
from extrait.reading.corpus import Fields, read_corpus

PAIRS = [
    ('Le pont, dit "le Vieux", est fermé.\nIl rouvrira à l’été ; c’est sûr.', "Le pont est fermé."),
    ("Le marché déménage près de l’église. Les loyers sont gelés.", "Le marché déménage."),
]
ROWS = [{"text": text, "summary": summary} for text, summary in PAIRS]
JSON_LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(separator=",", header=("text", "summary"), above=""):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([header, PAIRS[0], ("", ""), (), PAIRS[1]])
    return above + file.getvalue()


def pairs(path, **fields):
    records = read_corpus([path], Fields(**fields))
    return [(record.document().text, *record.references) for record in records]


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


FILES = {
    "a.jsonl": JSON_LINES,
    "spaced.jsonl": "\ufeff\r\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
    "a.JSONL.gz": gzip.compress(JSON_LINES.encode()),
    "a.jsonl.xz": lzma.compress(JSON_LINES.encode()),
    "lines.json": JSON_LINES,
    "array.json": json.dumps(ROWS, indent=2),
    "wrapped.json": json.dumps({"name": "Two notices", "data": ROWS}),
    "cnn.jsonl": JSON_LINES.replace('"text"', '"article"').replace('"summary"', '"highlights"'),
    "a.csv": table(),
    "a.tsv": table("\t"),
    "a.csv.gz": gzip.compress(table().encode()),
    "excel.csv": table(";", (" Texte", "Résumé "), "Avis 2026;\r\n;\r\n").encode("cp1252"),
    "unicode.tsv": table("\t", ("DOCUMENT", "Summary")).encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_records(tmp_path, name):
    assert pairs(written(tmp_path, {name: FILES[name]}) / name) == PAIRS


def test_parquet(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), tmp_path / "a.parquet")
    assert pairs(tmp_path / "a.parquet") == PAIRS


def test_other_field_names_by_option(tmp_path):
    path = written(tmp_path, {"a.csv": table(header=("Body", "gist"))}) / "a.csv"
    assert pairs(path, text="body", summary="Gist") == PAIRS


def test_tsv_with_no_quoting(tmp_path):
    path = written(tmp_path, {"a.tsv": 'text\tsummary\n"Go," she said.\tShe left.\n'}) / "a.tsv"
    assert pairs(path) == [('"Go," she said.', "She left.")]


def test_the_pubmed_release(tmp_path):
    row = {"article_text": ["a b .", "c d ."], "abstract_text": ["<S> a . </S>", "<S> c . </S>"]}
    path = written(tmp_path, {"val.txt": json.dumps(row) + "\n"}) / "val.txt"
    assert pairs(path) == [("a b .\nc d .", "a .\nc .")]


def test_several_references(tmp_path):
    row = {"text": "The dam is full.", "summary": ["Dam full.", "Full dam."]}
    path = written(tmp_path, {"a.jsonl": json.dumps(row)}) / "a.jsonl"
    assert pairs(path) == [("The dam is full.", "Dam full.", "Full dam.")]


@pytest.mark.parametrize(
    ("document", "summary"),
    [
        ("{}.txt", "{}.summary.txt"),
        ("{}.TXT", "{}_Résumé.txt"),
        ("{}.txt", "{}.summary"),
        ("documents/{}.txt", "summaries/{}.txt"),
        ("{}.txt", "summaries/{}.txt"),
    ],
)
def test_a_folder_with_summaries_of_matching_names(tmp_path, document, summary):
    for name, (text, reference) in zip(("avis.1", "avis.2"), PAIRS, strict=True):
        written(tmp_path, {document.format(name): text, summary.format(name): reference})
    assert pairs(written(tmp_path, {"README.md": "Two notices.", ".DS_Store": "x"})) == PAIRS


def test_a_folder_of_stories(tmp_path):
    story = "(CNN) The dam is full.\n\n@highlight\n\nDam full\n\n@highlight\n\nGates to open\n"
    assert pairs(written(tmp_path, {"1.story": story})) == [
        ("(CNN) The dam is full.", "Dam full\nGates to open")
    ]


def test_a_report_s_own_summary_is_its_reference_and_no_candidate(tmp_path):
    report = "# Synthèse\n\nLa dette de la ville a doublé.\n\n# Finances\n\nLa ville emprunte trop."
    [record] = read_corpus([written(tmp_path, {"rapport.md": report})], Fields())
    assert record.references == ("La dette de la ville a doublé.",)
    assert [each.text for each in record.document().sentences] == ["La ville emprunte trop."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", JSON_LINES + "\n{broken\n", r"a\.jsonl, line 4: not valid JSON"),
        ("a.jsonl", '{"text": "Cut\n' + JSON_LINES, r"line 1: not valid JSON"),
        ("a.jsonl", '{"body": "A.", "gist": "B."}\n', r'line 1: no "text".*found: body, gist'),
        ("a.jsonl", JSON_LINES + '{"text": "A.", "summary": null}', "line 3: the summary is empty"),
        ("a.jsonl", '{"text": 5, "summary": "B."}', "the text is int"),
        ("a.jsonl", "\n", "no document"),
        ("a.json", '[{"text": "A.", "summary": "B."}, 7]', "record 2"),
        ("a.csv", table() + "One, two,three\n", "line 7: 3 values under 2 names"),
        ("a.csv", 'text,summary\n"Open,B.\nC.,D.\n', "line 2: its quotes"),
        ("a.csv", "text,summary,Text\nA.,B.,C.\n", "two columns"),
        ("a.jsonl.gz", gzip.compress(JSON_LINES.encode())[:40], "cannot be read"),
        ("a.parquet", "PAR1", "not a whole Parquet"),
        ("a.xlsx", "PK", "not a corpus"),
    ],
)
def test_a_bad_record_is_named(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        pairs(written(tmp_path, {name: content}) / name)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "The dam is full."}, r"a\.txt: its summary is missing"),
        ({"a.summary.txt": "Dam full."}, "no document of the same name"),
        ({"train.jsonl": JSON_LINES, "test.jsonl": JSON_LINES}, "several splits"),
    ],
)
def test_a_folder_that_is_ambiguous_says_why(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        pairs(written(tmp_path, files))
