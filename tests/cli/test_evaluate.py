import json

import pytest

RECORDS = [
    {"id": "a", "text": "The dam is full. Gates open at noon.", "summary": "Gates open at noon."},
    {"id": "b", "text": "The bus is late. Trains run well.", "summary": "The bus is late."},
]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def corpus(tmp_path):
    return write_lines(tmp_path / "corpus.jsonl", RECORDS)


@pytest.fixture
def evaluate(run):
    def models(*arguments):
        done = run("evaluate", *arguments, "--format", "json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["models"]

    return models


def test_models_side_by_side(evaluate, corpus):
    models = evaluate(corpus, "--model", "lead", "--model", "oracle", "--sentences", 1)
    lead, oracle = models["lead"], models["oracle"]
    assert (lead["rouge2"]["fmeasure"], lead["words"], lead["sentences"]) == (0.5, 4, 1)
    assert lead["rouge2"]["intervals"]["fmeasure"] == [0, 1]
    assert oracle["rougeLsum"]["recall"] == 1
    assert oracle["rouge1"]["p_value"] == 1  # they differ on one document, which proves nothing


def test_a_steady_difference_is_significant(evaluate, tmp_path):
    corpus = write_lines(tmp_path / "many.jsonl", RECORDS * 20)
    models = evaluate(corpus, "--model", "lead", "--model", "oracle", "--sentences", 1)
    assert models["oracle"]["rouge1"]["p_value"] < 0.002
    # The mean of 40 fair coins lies within 0.5 ± 1.96 × 0.079.
    assert models["lead"]["rouge1"]["intervals"]["fmeasure"] == pytest.approx(
        [0.35, 0.65], abs=0.03
    )


def test_the_oracle_stops_when_no_sentence_helps(evaluate, corpus):
    assert evaluate(corpus, "--model", "oracle")["oracle"]["rouge1"]["fmeasure"] == 1


def test_the_table_states_its_settings(run, corpus):
    lines = run("evaluate", corpus, "--model", "lead", "--words", 4).stdout.splitlines()
    assert lines[1].split()[:5] == ["ROUGE-1", "lead", "50.00", "50.00", "50.00"]
    assert "length: words=4" in lines[-1] and "documents: 2" in lines[-1]


def test_a_record_s_query_is_used_unless_told_not_to(evaluate, tmp_path):
    corpus = write_lines(tmp_path / "asked.jsonl", [RECORDS[0] | {"query": "gates"}])
    options = (corpus, "--model", "lead", "--sentences", 1)
    assert evaluate(*options)["lead"]["rouge1"]["fmeasure"] == 1
    assert evaluate(*options, "--no-query")["lead"]["rouge1"]["fmeasure"] == 0


def test_summaries_made_elsewhere_match_by_id_or_by_order(evaluate, refused, corpus, tmp_path):
    by_id = write_lines(tmp_path / "theirs.jsonl", RECORDS[::-1])
    in_order = tmp_path / "theirs.txt"
    in_order.write_text("Gates open at noon.\nNo idea.\n\n")
    models = evaluate(corpus, "--predictions", by_id, "--predictions", in_order)
    assert [each["rouge1"]["fmeasure"] for each in models.values()] == [1, 0.5]
    write_lines(by_id, RECORDS[:1])
    assert 'for the id "b"' in refused("evaluate", corpus, "--predictions", by_id)
    in_order.write_text("Only one.\n")
    assert "1 summaries for 2" in refused("evaluate", corpus, "--predictions", in_order)


def test_per_document_scores_never_replace_a_file_unasked(evaluate, refused, corpus, tmp_path):
    path = tmp_path / "scores.jsonl"
    options = (corpus, "--model", "lead", "--sentences", 1, "--per-document", path)
    evaluate(*options)
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert [(row["id"], row["rouge1"]["fmeasure"]) for row in rows] == [("a", 0), ("b", 1)]
    assert "already exists" in refused("evaluate", *options)
