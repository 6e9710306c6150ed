import datetime
import gzip
import json
import os
import shutil

import pyarrow
import pyarrow.parquet
import pytest

import extrait

ORCHARD = "The orchard lost half its apples to frost. Apple prices will rise."
AIRLINE = "The airline added a route to the coast. Flights begin in July."


def write(path, *rows):
    lines = [row if isinstance(row, bytes) else json.dumps(row).encode() for row in rows]
    path.write_bytes(b"".join(line + b"\n" for line in lines))


@pytest.mark.parametrize("workers", [1, 2])
def test_results_are_those_of_summarize_in_input_order(batch, run, article, examples, workers):
    texts = [article, ORCHARD, (examples / "conjoncture.txt").read_text("utf-8"), AIRLINE] * 40
    write(batch.corpus, *({"id": f"d{n}", "text": text} for n, text in enumerate(texts)))
    done = run("batch", batch.corpus, "-o", batch.output, "--words", 40, "--workers", workers)
    assert (done.returncode, done.stdout) == (0, "")
    assert "160 of 160 records" in done.stderr
    assert batch.ids() == [f"d{n}" for n in range(160)]
    expected = {text: extrait.summarize(text, words=40) for text in set(texts)}
    for row, text in zip(batch.rows(), texts, strict=True):
        assert (row["summary"], row["language"]) == (expected[text].text, expected[text].language)
        assert all(text[each["start"] : each["end"]] == each["text"] for each in row["sentences"])
    assert not (batch.output / "errors").exists()


def test_ids_kept_fields_and_each_record_s_query(batch):
    write(
        batch.corpus,
        {"id": 0, "Body": ORCHARD, "Year": 2020, "summary": "Frost."},
        {"id": 0, "Body": AIRLINE, "Year": float("nan"), "query": "When do flights begin?"},
        {"id": None, "Body": "Half \ud83d of a pair.", "Year": ["a\u2028b"]},
    )
    batch.run("--text-field", "body", "--keep", "Year", "--keep", "summary", "-m", "lexrank")
    rows = batch.rows()
    assert [(row["id"], row["Year"], row["input_summary"]) for row in rows] == [
        (0, 2020, "Frost."),
        (0, None, None),
        ("in.jsonl, line 3", ["a\u2028b"], None),
    ]
    assert rows[1]["summary"] == "Flights begin in July."


def test_bad_lines_go_to_errors_and_harm_no_other(batch):
    french = '{"id": "fr", "text": "L’été a été sec. Le blé a souffert."}'.encode()
    write(
        batch.corpus,
        b"[1, 2]",
        french,
        b'{"id": "cut", "text": "The dam',
        {"id": "empty", "text": "  \n\n\t "},
        {"id": "number", "text": 7},
        b'{"id": "latin", "text": "Le caf\xe9 ferme."}',
        {"id": "none", "body": ORCHARD},
        {"id": "last", "text": ORCHARD},
    )
    done = batch.run()
    assert done.returncode == 3
    assert "2 of 8 records summarized; 6 failed" in done.stderr
    assert batch.ids() == ["fr", "last"]
    assert batch.rows()[0]["summary"] == "L’été a été sec."
    causes = {
        "in.jsonl, line 1": "line 1: a list",
        "in.jsonl, line 3": "line 3: not valid JSON",
        "empty": "line 4: no text",
        "number": "line 5: the text is int",
        "in.jsonl, line 6": "line 6: not all in one encoding",
        "none": 'line 7: no "text" field',
    }
    assert batch.ids("errors") == list(causes)
    assert all(causes[row["id"]] in row["error"] for row in batch.rows("errors"))
    assert batch.run().returncode == 3


def test_a_record_that_hangs_or_crashes_is_the_only_one_lost(batch):
    batch.write(9, CRASH=[1], WAIT=[4], RAISE=[7])
    assert batch.run("--timeout", 2, "--shard-size", 3, "--workers", 2).returncode == 3
    assert batch.ids() == [0, 2, 3, 5, 6, 8]
    assert [row["error"] for row in batch.rows("errors")] == [
        "in.jsonl, line 2: its process died (Killed).",
        "in.jsonl, line 5: took more than 2 seconds.",
        "in.jsonl, line 8: KeyError: 'odd'",
    ]
    batch.open_gate()
    batch.run("--shard-size", 3, "--retry-failed")
    assert (batch.ids(), batch.ids("errors")) == ([0, 2, 3, 4, 5, 6, 8], [1, 7])


def test_one_compressed_file_keeps_two_workers_busy_within_a_shard(batch):
    batch.write(300, WAIT=[0, 299])
    plain, batch.corpus = batch.corpus, batch.corpus.with_suffix(".jsonl.gz")
    batch.corpus.write_bytes(gzip.compress(plain.read_bytes()))
    process = batch.start(*batch.arguments("--workers", 2))
    batch.wait_until(lambda: len(batch.workers("waiting")) == 2)
    batch.open_gate()
    assert process.wait(120) == 0
    assert (len(batch.parts()), batch.ids()) == (1, list(range(300)))


def test_a_cut_archive_gives_what_it_holds_and_says_where_it_ends(batch):
    batch.write(400)
    plain, batch.corpus = batch.corpus, batch.corpus.with_suffix(".jsonl.gz")
    batch.corpus.write_bytes(gzip.compress(plain.read_bytes())[:-300])
    assert batch.run().returncode == 3
    ids, [failure] = batch.ids(), batch.rows("errors")
    assert len(ids) > 100
    assert ids == list(range(len(ids)))
    assert f"Nothing was read after in.jsonl.gz, line {len(ids)}." in failure["error"]


def test_a_folder_of_documents_may_hold_its_own_output(batch, tmp_path):
    batch.corpus = tmp_path / "docs"
    batch.output = batch.corpus / "summaries"
    (batch.corpus / "2026").mkdir(parents=True)
    (batch.corpus / "2026" / "frost.md").write_text(f"# Harvest\n\n{ORCHARD}\n")
    (batch.corpus / "air.txt").write_text(AIRLINE)
    (batch.corpus / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    (batch.corpus / "logo.png").write_bytes(b"\x89PNG")
    (batch.corpus / "table.csv").write_text("Id;Text\nt1;The dam is full.\n")
    for _ in range(2):
        done = batch.run()
        assert "logo.png" in done.stderr
        assert "3 of 4 records" in done.stderr
    assert (batch.ids(), batch.ids("errors")) == (
        ["2026/frost.md", "air.txt", "t1"],
        ["broken.pdf"],
    )
    [sentence] = batch.rows()[0]["sentences"]
    assert (sentence["source"], sentence["section"]) == ("2026/frost.md", "Harvest")


def test_a_glob_takes_each_file_once(batch, tmp_path):
    for name in ("b", "a"):
        write(tmp_path / f"{name}.jsonl", {"text": ORCHARD})
    batch.corpus = tmp_path / "*.jsonl"
    batch.run(tmp_path / "a.jsonl")
    assert batch.ids() == ["a.jsonl, line 1", "b.jsonl, line 1"]


def test_parquet_parts_share_a_schema_and_keep_types(batch):
    day = datetime.date(2026, 3, 1)
    batch.corpus = batch.corpus.with_suffix(".parquet")
    table = pyarrow.table(
        {"id": [1, 2, 3], "text": [ORCHARD, "", AIRLINE], "day": [None, day, day]}
    )
    pyarrow.parquet.write_table(table, batch.corpus)
    batch.run("--format", "parquet", "--shard-size", 1, "--keep", "day")
    rows = pyarrow.concat_tables(map(pyarrow.parquet.read_table, batch.parts())).to_pylist()
    assert [(row["id"], row["day"], row["sentences"][0]["end"]) for row in rows] == [
        ("1", None, 42),
        ("3", day, 39),
    ]
    assert [(row["id"], row["day"]) for row in batch.rows("errors")] == [(2, "2026-03-01")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--text-field", "body"], 'no "body" field (found: id, text)'),
        (["--id-field", "key"], "Check --id-field"),
        (["--keep", "title"], "Check --keep"),
        (["--model", "absent"], 'no model "absent"'),
        (["absent-*.csv"], "no such file"),
        ([__file__], "not a corpus or a document"),
        (["--workers", 2, "--scheduler", "nowhere"], "not both"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(batch, refused, options, message):
    batch.write(2)
    assert message in refused(*batch.arguments(*options))
    assert not batch.output.exists()


def test_results_are_never_mixed(batch, refused, tmp_path):
    batch.write(4)
    batch.run("--shard-size", 2)
    batch.parts()[1].unlink()
    assert "sentences: 1, now 2" in refused(*batch.arguments("--shard-size", 2, "-n", 2))
    status = batch.corpus.stat()
    batch.write(4, Ferry=[3])
    os.utime(batch.corpus, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "in.jsonl has changed" in refused(*batch.arguments("--shard-size", 2))
    assert batch.ids() == [0, 1]

    batch.write(4)
    (tmp_path / "moved").mkdir()
    batch.corpus = batch.corpus.rename(tmp_path / "moved" / "in.jsonl")
    assert batch.run("--shard-size", 2).returncode == 0
    assert batch.ids() == [0, 1, 2, 3]

    batch.write(1, Ferry=[0])
    batch.run("--overwrite")
    assert [row["summary"] for row in batch.rows()] == ["Ferry 0 is late."]


def test_a_model_changed_in_place_is_another_model(batch, refused, tmp_path):
    model = shutil.copytree(extrait.__path__[0] + "/models/default", tmp_path / "model")
    batch.write(2)
    assert batch.run("-m", model).returncode == 0
    with (model / "config.json").open("a") as config:
        config.write("\n")
    assert "model_fingerprint" in refused(*batch.arguments("-m", model))


def test_another_program_s_files_are_never_replaced(batch, refused):
    batch.write(1)
    batch.output.mkdir()
    (batch.output / "settings.json").write_text("{}")
    assert "no batch wrote" in refused(*batch.arguments("--overwrite"))
    assert [path.read_text() for path in batch.output.iterdir()] == ["{}"]
