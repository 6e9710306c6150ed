import pytest

import extrait

# For each file: words that a sentence must hold, and words from its junk that none may.
CASES = {
    "documents/en-dense-passage-retrieval-two-column.pdf": (
        "multiple open-domain QA datasets, it also suffers",
        [
            "arXiv:",
            "Equal contribution",
            "Number of questions in each",
            "British Cycling",
            "Baudiš.",
        ],
    ),
    "documents/fr-insee-prevision-conjoncturelle.pdf": (
        "permet de réduire les erreurs de prévision",
        ["library(", ". . . .", "les échelles sont différentes", "Mots clés"],
    ),
    "documents/fr-politique-logiciels-libres.pdf": ("pas vocation à être éditeur", ["....."]),
    "documents/en-replication-archaeology.docx": ("Thirteen out of", ["CRC Press", "Session info"]),
    "documents/en-wikipedia-tsne.html": ("two main stages", ["Retrieved", "[edit]", "\\frac"]),
    "documents/de-blog-cookie-banner.html": ("meldet euch dafür an", ["Cookies"]),
    "documents/en-course-readme.md": ("free and open-source", ["pip install", "](http"]),
    "documents/fr-boule-de-suif-cp1252.txt": ("Cornudet", ["Gutenberg"]),
    "papers/camembert-finance-augmentation.md": (
        "Three syntactic dependencies were explored",
        ["Laboratoire", "Harmattan", "0.3342"],
    ),
    "papers/rnn-attention-raml.md": ("sentence to centroid similarity", ["$$", "Nanjing"]),
}


@pytest.mark.parametrize("name", CASES)
def test_a_real_document_gives_its_prose_and_no_junk(shared, name):
    prose, junk = CASES[name]
    quotable = "\n".join(sentence.text for sentence in extrait.read(shared / name).sentences)
    assert prose in quotable
    assert [words for words in junk if words in quotable] == []
