from itertools import permutations

import pytest

import extrait

REPORTS = {
    "a.txt": "A fire destroyed the old sawmill in Marlhaven on Friday night. "
    "Forty firefighters worked until dawn to save the nearby houses.",
    "b.txt": "The old Marlhaven sawmill was destroyed by a large fire late on Friday. "
    "Police believe that faulty wiring in the drying shed was the cause.",
    "c.txt": "Fire destroyed Marlhaven's old sawmill on Friday, officials said. "
    "The owners have promised to rebuild and to keep all thirty jobs.",
}


@pytest.fixture
def documents(tmp_path):
    for name, text in REPORTS.items():
        (tmp_path / name).write_text(text)
    return [extrait.read(tmp_path / name) for name in REPORTS]


@pytest.mark.parametrize("model", ["default", "lexrank", "sumbasic"])
def test_a_fact_that_every_source_states_comes_once(documents, model):
    for count in (1, 3, 4):
        summary = extrait.summarize(documents, sentences=count, model=model)
        assert summary.text.count("destroyed") == 1


def test_each_sentence_names_its_source(documents):
    for sentence in extrait.summarize(documents, sentences=4).sentences:
        document = documents[sentence.document]
        assert sentence.source == document.source
        assert document.sentences[sentence.index].text == sentence.text


@pytest.mark.parametrize("model", ["default", "lead", "lexrank"])
def test_the_order_of_the_files_changes_nothing_but_the_order(documents, model):
    chosen = {
        frozenset(extrait.summarize(list(order), sentences=2, model=model).text.split("\n"))
        for order in permutations(documents)
    }
    assert len(chosen) == 1
