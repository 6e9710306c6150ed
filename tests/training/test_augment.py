import json
import re

import pytest

import extrait
from extrait.reading.assembly import from_text
from extrait.reading.corpus import Fields, Record
from extrait.training.augmentation.copies import Copier
from extrait.training.data import open_corpus
from extrait.training.preparation import prepared
from extrait.training.recipe import load_step
from extrait.training.transformer_examples import prepare

MULTILINGUAL = "distilbert/distilbert-base-multilingual-cased"
STRONG = ("importante", "considérable", "significative", "notable", "sensible", "massive")
FRENCH = (
    "La commune ne dispose pas d'une épargne suffisante. Les dépenses communales ont connu une "
    "forte hausse en 2015. La situation financière reste fragile. Toutefois, l'importante réforme "
    "administrative de la Banque Centrale coûte moins de trois millions."
)
ENGLISH = (
    "Sales never showed a strong rise in the third quarter. The board made an important "
    "decision about the financial report of the Royal Bank. Costs were not high."
)


def changes_of(model, text, **settings):
    document = from_text(text)
    copies = list(Copier(model, document.language, load_step("augment", settings))(document))
    assert all(len(from_text(copy.text).spans) == len(document.spans) for copy in copies)
    return [(each.modifier.word, each.word) for copy in copies for each in copy.changes]


def test_guards_keep_negation_numbers_names_and_direction(hub):
    changes = changes_of(hub(MULTILINGUAL), FRENCH, copies=3, min_share=0.0)
    changed = {old for old, _ in changes}
    assert {"communales", "financière", "Toutefois"} <= changed
    assert not changed & {"ne", "pas", "suffisante", "fragile", "Centrale", "moins", "trois"}
    for old, new in changes:
        assert new.lower() != old.lower() and new[0].isupper() == old[0].isupper()
        assert old != "forte" or new in STRONG
        assert old != "communales" or new.endswith("es")
        assert old != "importante" or new[0] in "aeéiou"


def test_english_keeps_its_articles_right(hub):
    pytest.importorskip("en_core_web_sm")
    changes = changes_of(hub(MULTILINGUAL), ENGLISH, copies=3, min_share=0.0)
    assert (
        {"strong", "financial"}
        <= {old for old, _ in changes}
        <= {"strong", "important", "financial"}
    )
    assert all(
        (new[0] in "aeiou") == (old == "important") for old, new in changes if old != "financial"
    )
    assert not {"weak", "small", "slight"} & {new for _, new in changes}


def test_without_guards_every_modifier_is_replaced(camembert):
    changes = changes_of(camembert, FRENCH, guards=False)
    assert {"pas", "suffisante", "forte", "fragile", "moins"} <= {old for old, _ in changes}
    assert all(new.isalpha() and new.lower() != old.lower() for old, new in changes)


def test_the_command_copies_training_documents_only(run, refused, camembert, report, tmp_path):
    data, output = tmp_path / "notes.jsonl", tmp_path / "augmented"
    rows = [
        {"id": n, "text": f"{report}\nLa note {n} est close.", "summary": "Bois."} for n in range(5)
    ]
    data.write_text("".join(json.dumps(row) + "\n" for row in rows))
    command = ["augment", data, "-m", camembert, "-o", output, "--set", "guards=false"]
    assert "4 copies of 4 training documents" in run(*command).stdout
    train, validation = (
        [json.loads(line) for line in (output / name).read_text().splitlines()]
        for name in ("train.jsonl", "validation.jsonl")
    )
    [held_out] = validation
    assert [row["augmented_from"] for row in train[1::2]] == [row["text"] for row in train[::2]]
    assert held_out["text"] not in [row["text"] for row in train]
    assert re.search(r"\(copy 1\): .*\[favorable → \w+\]", (output / "changes.txt").read_text())
    assert "--overwrite" in refused(*command)
    # With the folds drawn anew, a copy goes with its original, and never validates.
    corpus = open_corpus(output / "train.jsonl", Fields(), "", 0.25, 10)
    [record] = corpus.validation
    assert (record.original, corpus.size) == (None, 6)
    assert record.source not in [each.original for each in corpus.training_records()]


def test_a_copy_keeps_the_labels_of_its_original():
    frame = "The gate is {} today. The wall is {} today."
    copy = Record(
        "", "", frame.format("new", "old"), ("It is old.",), original=frame.format("old", "new")
    )
    [example] = prepared([copy], 1, lambda *pair: prepare({"objective": "mle"}, *pair), 1)
    assert example["labels"].tolist() == [1, 0]


def test_another_language_is_refused(camembert):
    with pytest.raises(extrait.InputError, match="only in fr or en"):
        Copier(camembert, "de", load_step("augment", {}))
