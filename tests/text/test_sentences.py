import runpy
import sys

import pytest

import extrait
from extrait.text.characters import split_words


def split(text, language=None):
    return [sentence.text for sentence in extrait.load("lead").score(text, language=language)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Vale sells gear (e.g. Alpine boots) in the U.K. and Spain.", "It pays."]),
        ("en", ["Sales rose 4.5% in Feb. 2026 vs. last year.", "Costs fell."]),
        ("en", ["(AP)U.S. Judge Vale met then-Sen. Roux.", "Ask Mr./Mrs. Lee—Dr. Lee, that is."]),
        ("en", ["The anti-U.S. Front met T.J. Vale.", "It held 5 mg/L.", "Levels fell."]),
        ("en", ["We sell in the U.S.", "The rest is exported."]),
        ("en", ["J. R. Vale wrote it.", "See Fig. 3 and no. 5.", "The answer was no.", "Why?"]),
        ("en", ["The delay was 20 ms.", "The rest was noise."]),
        ("en", ['"Is it safe?" she asked.', '"It is."', "They crossed."]),
        ("en", ["The dam held.[12]", "The town was spared.[3][4]", "Work goes on."]),
        ("en", ["Visit example.com/Help or call os.Open(name) today.", "Then rest."]),
        ("en", ["MR. VALE SIGNED THE DEAL.", "SHARES ROSE AT ONCE."]),
        ("en", ["the dose was 2.5 mg ( see fig . 2 ) .", "patients improved ."]),
        ("en", ["Levels rose in treated animals.", "mRNA was then measured."]),
        ("en", ["She took a Ph. D. in 2007.", "Columns (name, rank, . . . ) and rows exist."]),
        ("en", ["We ask: (1) how it works? (2) why it fails?", "Edit the .Profile file."]),
        ("en", ["It rose (as planned)", "The test (ii) The rest; De Vries agrees; I do too."]),
        ("en", ["Staph. aureus grew in the dish.", "then it died."]),
        ("fr", ["M. Roux signe.", "Le taux monte."]),
        ("fr", ["Le collectif Sauvons la digue ! a saisi le maire.", "Il attend."]),
        ("fr", ["La dette baisse ; elle pèse moins ;", "Les recettes montent."]),
        ("fr", ["Il dit : « Tout va bien. »", "Le prêt vaut env. 3 M€ (cf. p. 4).", "C'est peu !"]),
        ("fr", ["Elle a dit\u00a0: «\u00a0Assez\u202f!\u00a0»", "« Pourquoi ? » demanda-t-il."]),
        ("fr", ["Selon l'art. 12, la taxe est due.", "Elle rapporte 1,5 milliard."]),
        ("de", ["Am 3. Oktober kam z. B. der Rat.", "Er blieb bis ins 20. Jahrhundert."]),
        ("ru", ["В 2020 г. выпуск вырос на 5 млн. руб. за год.", "Цены упали."]),
        ("ar", ["ارتفعت الأسعار اليوم.", "هل ستنخفض غدا؟", "لا أحد يعلم."]),
        ("hi", ["आज बारिश हुई।", "कल धूप होगी।"]),
    ],
)
def test_sentences_parted_by_a_space(language, sentences):
    assert split(" ".join(sentences), language) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The bridge is closed.", "Buses take the ferry.", "It is slow."],
        ["工厂明年投产。", "销量会增长3.5%吗？", "他说：“会的。”", "大家很高兴！"],
        ["彼は「行く。」と言った。", "雨が降っている。"],
    ],
)
def test_sentences_with_no_space_between(sentences):
    assert split("".join(sentences)) == sentences


def test_text_with_no_punctuation_is_cut_between_words_and_loses_none():
    text = " ".join(f"so we planted row {row} with beans and watered it well" for row in range(30))
    pieces = split(text)
    assert " ".join(pieces) == text
    assert max(len(piece.split()) for piece in pieces) <= 45


def test_a_long_legal_sentence_stays_whole():
    sentence = "The tenant shall, " + "at all times and at its own cost, " * 30 + "keep the roof."
    assert split(sentence) == [sentence]


def test_every_character_that_makes_a_sentence_makes_a_term():
    characters = [chr(code) for code in range(sys.maxunicode + 1) if chr(code).isalnum()]
    assert len(split_words(" ".join(characters))) == len(characters)


@pytest.mark.parametrize(
    ("treebank", "least"), [("French-GSD", 97), ("English-GUM", 95), ("English-EWT", 87)]
)
def test_boundary_f1_on_treebanks(shared, examples, treebank, least):
    boundary_f1 = runpy.run_path(examples.parent / "benchmarks" / "boundaries.py")["boundary_f1"]
    [path] = (shared / "treebanks" / f"UD_{treebank}").glob("*-dev.conllu.xz")
    assert boundary_f1(path)[2] >= least
