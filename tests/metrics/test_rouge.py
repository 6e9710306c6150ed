import random

import pytest
from rouge_score.rouge_scorer import RougeScorer

import extrait


def test_english_scores_equal_rouge_score(article):
    theirs = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"], use_stemmer=True)
    sentences = [each.text for each in extrait.load("lead").score(article)] + [
        "Café owners’ skies."
    ]
    rng = random.Random(0)
    for _ in range(40):
        summary, reference = ("\n".join(rng.sample(sentences, rng.randint(1, 6))) for _ in "ab")
        expected = theirs.score(reference, summary)
        for metric, score in extrait.rouge(summary, reference).items():
            assert score == pytest.approx(tuple(expected[metric]))


def test_lsum_finds_the_sentences_itself():
    scores = extrait.rouge("Rain fell hard. Rivers rose fast.", "Rivers rose fast. Rain fell hard.")
    assert [scores[name].fmeasure for name in ("rouge1", "rougeL", "rougeLsum")] == [1, 0.5, 1]


@pytest.mark.parametrize("summary", ["Nothing alike.", ""])
def test_no_overlap_is_zero(summary):
    assert set(extrait.rouge(summary, "Rivers rose.").values()) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("summary", "reference", "language", "precision", "recall"),
    [
        ("L'État a été réformé", "état déformé", "fr", 1 / 5, 1 / 2),
        ("e\u0301te\u0301 chaud", "Été", "fr", 1 / 2, 1),
        ("Цены выросли", "цены упали вчера", None, 1 / 2, 1 / 3),
        ("工厂投产", "新工厂", None, 2 / 4, 2 / 3),
        ("किताब नई है", "किताब", None, 1 / 3, 1),
    ],
)
def test_other_scripts_and_accents(summary, reference, language, precision, recall):
    assert extrait.rouge(summary, reference, language)["rouge1"][:2] == (precision, recall)


def test_several_references_give_the_best():
    assert extrait.rouge("Rivers rose.", ["Rain fell.", "Rivers rose."])["rouge2"].fmeasure == 1
