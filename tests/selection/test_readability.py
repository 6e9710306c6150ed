import pytest

import extrait

MODELS = ["default", "lexrank", "textrank", "sumbasic", "luhn", "kl", "lsa", "positionrank"]


def indices(text, **options):
    return [sentence.index for sentence in extrait.summarize(text, **options).sentences]


def test_the_name_of_a_speaker_does_not_make_a_statement_of_a_grunt():
    text = "Ann Lee: The ferry needs a new engine. Bob Roux: Mm, right. Ann Lee: Okay, engine."
    assert indices(text, words=100) == [0]


@pytest.mark.parametrize("model", MODELS)
def test_spare_words_are_not_filled_with_headings_or_scraps(model):
    text = (
        "Results\n\nThe new vaccine cut infections by half in the first year. Yes. "
        "(n = 412; 95% 0.4, 0.6). Side effects were mild and passed within two days.\n\n"
        "Table 2 lists the infections in each group of the trial and in each of its two years.\n\n"
        "Section 4 describes the vaccine trial and its results.\n\n"
        "Los efectos secundarios fueron leves y desaparecieron en apenas dos días.\n\n"
        "The findings are as follows:"
    )
    assert extrait.summarize(text, words=200, model=model).text.split("\n") == [
        "The new vaccine cut infections by half in the first year.",
        "Side effects were mild and passed within two days.",
    ]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "text",
    [
        "A storm hit at night. But the flood wall and the flood gates held the flood back. "
        "Rain fell on the flood wall. He said that the flood gates and the wall need repairs.",
        "Un orage a éclaté hier soir. Celle-ci a protégé la digue et le port de la crue. "
        "La pluie tombe sur la digue. Mais la digue du port a cédé sous la crue du fleuve.",
    ],
)
def test_a_leaning_sentence_comes_only_with_the_one_before(model, text):
    for length in [{"sentences": n} for n in (1, 2, 3)] + [{"words": n} for n in (8, 15, 22, 30)]:
        chosen = indices(text, model=model, **length)
        assert all(index - 1 in chosen for index in chosen if index in (1, 3))


def test_plain_selection_takes_the_ranking_as_it_is():
    text = "A storm came at night. But the storm broke the gate. Rain soaked the gate."
    assert indices(text, model="textrank", sentences=1, selection="plain") == [1]
    assert indices(text, model="textrank", sentences=1) != [1]


def test_an_opening_that_only_looks_like_leaning_stands_alone():
    text = "Cats sleep a lot. This study shows that dogs and cats dream. Dogs bark at night."
    assert indices(text, model="textrank", sentences=1) == [1]


def test_according_to_is_not_accordingly():
    text = "Cats sleep a lot. According to vets, dogs and cats dream. Dogs bark at night."
    assert indices(text, model="textrank", sentences=1) == [1]


def test_the_end_of_a_quotation_is_not_taken_without_its_start():
    text = 'The mayor said: "We will build. Walls and gates protect the town." Gates cost money.'
    assert indices(text, model="textrank", sentences=1) != [1]


def test_a_count_is_not_met_with_a_few_empty_words():
    text = (
        "The city council voted on Monday to close the Mill Street bridge for two years after "
        "engineers found deep cracks in three of its piers. Mayor Ann Lee said that about 30,000 "
        "drivers a day will be sent over the ring road while the bridge is rebuilt at a cost of "
        "$48 million. The bridge will stay closed for now. Engineers first reported the cracks in "
        "March, after a barge carrying gravel struck the middle pier during a storm. Shop owners "
        "on Mill Street fear that they will lose half of their customers, and have asked the "
        "council for a cut in their taxes. The council meets again next week."
    )
    assert {2, 5}.isdisjoint(indices(text, sentences=3))
    assert not {2, 5}.isdisjoint(indices(text, sentences=3, selection="plain"))


def is_put_off(sentence, language="en"):
    """Tell whether a cap that is wide enough leaves out a sentence that follows a scrap."""
    filler = " ".join(
        f"Barge {n} took {n + 40} tons of grain up the river to pier {n + 70} on day {n + 90}."
        for n in range(12)
    )
    text = f"{filler}\n\nYes.\n\n{sentence}"
    return sentence not in extrait.summarize(text, words=999, language=language).text


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", '"The wall will hold against any flood," he said on Monday.'),
        ("en", "On Monday, she opened the new gates of the harbour."),
        ("en", "The council spent most of its money on these repairs."),
        ("en", "The pumps described above run for six hours a day."),
        ("en", '"The wall will hold against any flood that the river can bring."'),
        ("en", "(The first harbour wall was built of timber and lasted forty years.)"),
        ("en", "The following repairs to the harbour wall were paid for by the council."),
        ("fr", "Le maire inaugurera quant à lui la digue du port lundi prochain."),
        ("en", "If he had closed the gates, the quay would have stayed dry."),
        ("en", "North quay 4.1 south quay 3.8 Table 2: Flood levels at the two quays of the port."),
        ("en", "The pattern for a wall is then <wall name> such as <wall part> in the text."),
        ("de", "Im selben Jahr baute er die neue Mauer am Hafen der Stadt."),
        ("en", "First flood results The harbour wall held against the spring tides."),
        ("en", "Lee 53] showed that harbour walls hold against the spring tides."),
        ("en", "After the vote, the council asked an engineer to look into this risk."),
        ("fr", "Après le vote, le conseil a demandé à un ingénieur d'étudier cette menace."),
        ("en", "Another gate will be built at the north quay."),
        ("en", "Dover's costs more."),
        ("en", "Will the new harbour wall hold against the spring tides?"),
        ("en", "The flood risk fell by half after the works (p = 0."),
        ("en", "The frame for the verb is then <Subj:cln|sn,Obj:de|en> in the lexicon."),
        ("en", "Domestic case law and the main judgments of the courts of appeal on flood walls"),
        ("fr", "« La digue tiendra face à toutes les crues », a-t-il assuré lundi."),
        ("fr", "Selon elle, la digue du port tiendra face aux crues."),
        ("fr", "Les pompes décrites ci-dessus tournent six heures par jour."),
    ],
)
def test_what_needs_its_surroundings_is_put_off(language, sentence):
    assert is_put_off(sentence, language)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Mayor Lee said she will open the new gates of the harbour."),
        ("en", "The council built six new flood gates, and these gates held."),
        ("en", '"The wall will hold against any flood," Mayor Lee told the council.'),
        ("en", "The mayor told The Times in May that the harbour wall will hold."),
        ("en", "After the vote, the council will raise the harbour wall this year."),
        ("en", "The council asked for a higher wall, but this was too dear for the town."),
        ("en", "The second quarter brought the harbour a profit of $2 million."),
        ("fr", "Pour tenir face aux crues il faut rehausser la digue du port."),
    ],
)
def test_what_points_within_itself_stands_alone(language, sentence):
    assert not is_put_off(sentence, language)


NEAR_REPEATS = (
    "The council approved the new harbour wall on Monday. "
    "On Monday the council finally approved the new harbour wall. "
    "Fishing boats will moor at the north quay."
)


@pytest.mark.parametrize("model", MODELS)
def test_a_near_repeat_is_taken_last(model):
    assert 2 in indices(NEAR_REPEATS, model=model, sentences=2)
    assert len(indices(NEAR_REPEATS, model=model, words=100)) == 2
    assert indices(NEAR_REPEATS, model=model, sentences=3) == [0, 1, 2]


def test_the_same_wording_with_other_figures_is_no_repeat():
    text = "Exports of sawn timber rose 4% in 2025. Exports of sawn timber rose 9% in 2026."
    assert indices(text, words=100) == [0, 1]
