import json
import random
import re
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

import extrait
from extrait.reading.assembly import from_text
from extrait.render.progress import progress_bars
from extrait.training.adapt import adapt
from extrait.training.loop import start_accelerator
from extrait.training.recipe import load_step
from extrait.training.transformer_examples import prepare

NOUNS = ["saison", "fonderie", "ligne", "production", "région", "vallée", "commande", "station"]


def note(rng):
    """Return a text whose summary is the one sentence about unemployment."""
    frame = "La {} de la {} est favorable à la {} locale."
    sentences = [frame.format(*rng.sample(NOUNS, 3)) for _ in range(6)]
    key = "Le chômage a reculé dans la {} et dans la {}.".format(*rng.sample(NOUNS, 2))
    sentences.insert(rng.randrange(7), key)
    return {"text": " ".join(sentences), "summary": key}


def hits(folder):
    texts = (note(random.Random(-seed))["text"] for seed in range(1, 21))
    summaries = extrait.load(folder).summarize_many(texts, sentences=1)
    return sum("chômage" in summary.text for summary in summaries)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("notes") / "notes.jsonl"
    path.write_text("".join(json.dumps(note(random.Random(n))) + "\n" for n in range(40)))
    return path


def adapted(corpus, model, output, **changes):
    settings = load_step("adapt", {"learning_rate": 0.01, "window": 32, "epochs": 3} | changes)
    documents = [from_text(json.loads(line)["text"]) for line in corpus.read_text().splitlines()]
    bars = progress_bars(quiet=True)
    return adapt(documents, model, output, settings, start_accelerator(settings), bars)


@pytest.mark.parametrize("changes", [{}, {"objective": "raml", "tau": 0.05}])
def test_a_classifier_learns_on_a_frozen_encoder(train, corpus, camembert, tmp_path, changes):
    model = shutil.copytree(camembert, tmp_path / "encoder")
    folder = train("transformer", {"encoder.model": str(model)} | changes, data=corpus)
    shutil.rmtree(model)
    assert hits(folder) >= 19
    long = " ".join(f"La saison {n} de la ligne est favorable à la région." for n in range(150))
    text = f"{long} La ligne {'z' * 200} est fermée. Le chômage a reculé dans la région."
    assert len(extrait.load(folder).score(text)) == 152


@pytest.mark.parametrize(("layers", "moved"), [(0, set()), (1, {"1"}), (2, {"0", "1"})])
def test_only_the_layers_asked_for_are_trained(train, corpus, camembert, layers, moved):
    changes = {"encoder.model": camembert, "encoder.trained_layers": layers, "epochs": 1}
    folder = train("transformer", changes | {"encoder.learning_rate": 0.01}, data=corpus)
    before, after = (load_file(f"{each}/model.safetensors") for each in (camembert, folder))
    name = "encoder.layer.{}.output.dense.weight"
    gaps = {
        n: after[f"transformer.{name.format(n)}"] - before[f"roberta.{name.format(n)}"]
        for n in "01"
    }
    assert {n for n, gap in gaps.items() if np.abs(gap).max() > 1e-3} == moved


def test_a_copied_summary_gives_the_labels_and_a_rewritten_one_the_oracle():
    document = from_text("The dam is full today. Rain fell all week long. The gates open at noon.")
    copied = prepare(
        {"objective": "mle"}, document, "The gates open at noon.\nThe dam is full today."
    )
    rewritten = prepare({"objective": "mle"}, document, "A week of rain fell.")
    assert (copied["labels"].tolist(), copied["is_copied"]) == ([1, 0, 1], True)
    assert (rewritten["labels"].tolist(), rewritten["is_copied"]) == ([0, 1, 0], False)


def test_the_command_adapts_on_texts_only_and_writes_a_transformers_folder(
    run, corpus, camembert, tmp_path
):
    rows = [json.loads(line) for line in corpus.read_text().splitlines()]
    marked = [
        {"text": f"{it['text']} Le dégrèvement tarde.", "summary": "abondement"} for it in rows
    ]
    (tmp_path / "notes.json").write_text(json.dumps(marked))
    settings = ["--set=learning_rate=0.01", "--set=window=32", "--set=new_words=5"]
    done = run("adapt", tmp_path / "notes.json", "-m", camembert, "-o", tmp_path / "out", *settings)
    before, after = map(float, re.findall(r"([\d.]+) (?:before|after)", done.stdout))
    assert after < before / 2
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "out")
    assert len(tokenizer.tokenize("dégrèvement")) == 1 < len(tokenizer.tokenize("abondement"))
    assert AutoModelForMaskedLM.from_pretrained(tmp_path / "out").config.vocab_size == len(
        tokenizer
    )


def test_an_interrupted_adaptation_resumes_to_the_same_end(
    corpus, camembert, tmp_path, monkeypatch
):
    whole = adapted(corpus, camembert, tmp_path / "whole", validate_every=4)

    def stop_at_step_10(_, task):
        steps.append(task)
        if len(steps) == 10:
            raise KeyboardInterrupt

    steps = []
    monkeypatch.setattr("rich.progress.Progress.advance", stop_at_step_10)
    with pytest.raises(KeyboardInterrupt):
        adapted(corpus, camembert, tmp_path / "cut", validate_every=4)
    assert adapted(corpus, camembert, tmp_path / "cut", validate_every=4) == pytest.approx(whole)


def test_the_papers_recipe_adapts_augments_and_trains(train, corpus, camembert):
    changes = {"encoder.model": camembert, "augment.guards": False, "adapt.window": 32}
    folder = train(
        "camembert", changes | {"learning_rate": 0.01, "classifier.pooling": "mean"}, data=corpus
    )
    card = (folder / "README.md").read_text()
    assert "Held-out perplexity" in card and "36 copies of 36 training documents" in card
    assert "| notes.jsonl | 72 | 4 |" in card
    assert camembert not in card
    assert {path.name for path in folder.iterdir()} == {
        "README.md",
        "config.json",
        "model.safetensors",
    }
    assert hits(folder) >= 19


def test_what_would_stop_a_step_is_met_before_any_starts(train, corpus, camembert, tmp_path):
    AutoModel.from_pretrained(camembert).save_pretrained(tmp_path / "headless")
    AutoTokenizer.from_pretrained(camembert).save_pretrained(tmp_path / "headless")
    (tmp_path / "one.jsonl").write_text(json.dumps(note(random.Random(0))))
    for changes, data, message in [
        ({"encoder.model": str(tmp_path / "headless")}, corpus, "no masked-language-model head"),
        ({"augment.tagger": "fr_absent"}, corpus, "spacy download fr_absent"),
        ({"adapt.data": str(tmp_path / "absent.pdf")}, corpus, "absent.pdf"),
        ({}, tmp_path / "one.jsonl", "too few"),
    ]:
        with pytest.raises(extrait.ExtraitError, match=message):
            train("camembert", {"encoder.model": camembert} | changes, data=data)
        assert not (tmp_path / "model").exists()


def test_with_no_network_the_model_is_named(refused, corpus, tmp_path):
    env = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    message = refused("adapt", corpus, "--output", tmp_path / "out", env=env)
    assert "almanach/camembert-base" in message and "network" in message
