from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from reading.pdfs import PICTURE, lines, pdf

import extrait

OPENING = (
    "The harbour board will dredge the north channel before the autumn storms\n"
    "arrive. Boats can then land their catch at any state of the tide, which they\n"
    "have not done for years."
)
OPENING_SENTENCES = [
    "The harbour board will dredge the north channel before the autumn storms arrive.",
    "Boats can then land their catch at any state of the tide, which they have not done for years.",
]
FACTS = ["The quay was built in stone.", "The light is lit at dusk.", "The ferry sails at noon."]


def test_a_sentence_crosses_a_page_and_its_furniture(read_file):
    def page(number, body):
        return lines("Harbour review", y=810, size=9) + body + lines(f"Page {number}", y=30)

    cut = (
        "Silt has been a trouble here since the war. The work is paid for by a levy that\n"
        "falls on every tonne of cargo and on each passenger who sails from here to"
    )
    note = lines("1 The levy was last raised in the spring.", y=60, size=8)
    document = read_file(
        "review.pdf",
        pdf(
            page(1, lines(OPENING) + lines(cut, y=120) + note),
            page(2, lines("Port Ellen in the summer. No one has objected.")),
        ),
    )
    assert [(s.page, s.text) for s in document.sentences[2:]] == [
        (1, "Silt has been a trouble here since the war."),
        (
            1,
            "The work is paid for by a levy that falls on every tonne of cargo and on each "
            "passenger who sails from here to Port Ellen in the summer.",
        ),
        (2, "No one has objected."),
    ]


def test_a_cut_word_crosses_a_column_and_a_caption(sentences_of):
    left = lines("The harbour board will dredge the\nnorth channel before the first au-", y=100)
    caption = lines("Figure 1: The channel at low water.", x=320)
    right = lines("tumn storms arrive. The work will\ntake a month.", x=320, y=700)
    assert sentences_of("paper.pdf", pdf(left + caption + right)) == [
        "The harbour board will dredge the north channel before the first autumn storms arrive.",
        "The work will take a month.",
    ]


def test_type_sets_headings_code_and_tables_apart(read_file):
    table = b"".join(
        lines(cell, x=72 + 150 * column, y=560 - 16 * row)
        for row, cells in enumerate(
            [("Year", "Tonnes", "It was wet."), ("2021", "310", "It was dry.")]
        )
        for column, cell in enumerate(cells)
    )
    stamp = b"BT /roman 11 Tf 0 1 -1 0 30 300 Tm (This copy is for review only.) Tj ET\n"
    page = (
        lines("Dredging", y=790, size=14, font="bold")
        + lines(OPENING)
        + lines("Run the survey twice a year.", y=650, font="code")
        + table
        + stamp
    )
    document = read_file("review.pdf", pdf(page))
    assert [(s.section, s.text) for s in document.sentences] == [
        ("Dredging", sentence) for sentence in OPENING_SENTENCES
    ]


def test_a_footnotes_call_is_removed(sentences_of):
    line = b"BT /roman 11 Tf 72 700 Td (The levy was raised.) Tj /roman 7 Tf 4 Ts (2) Tj ET\n"
    assert sentences_of("review.pdf", pdf(lines(OPENING) + line))[-1] == "The levy was raised."


def test_line_numbers_are_removed(sentences_of):
    page = lines(f"{OPENING}\n{OPENING}") + lines("1\n2\n3\n4\n5\n6", x=40)
    assert sentences_of("draft.pdf", pdf(page)) == OPENING_SENTENCES * 2


@pytest.mark.parametrize(
    ("pages", "numbers"), [("2", [2]), ("1,3", [1, 3]), ("2-", [2, 3]), (range(1, 3), [1, 2])]
)
def test_a_page_range_limits_the_sentences(read_file, pages, numbers):
    document = read_file("facts.pdf", pdf(*map(lines, FACTS)), pages=pages)
    assert [(s.page, s.text) for s in document.sentences] == [(n, FACTS[n - 1]) for n in numbers]


@pytest.mark.parametrize(
    ("pages", "message"),
    [("2-9", "no page 9"), ([0], "no page 0"), ("3-1", "not a page range"), ("x", "not a page")],
)
def test_a_wrong_page_range_is_refused(read_file, pages, message):
    with pytest.raises(extrait.OptionError, match=message):
        read_file("facts.pdf", pdf(*map(lines, FACTS)), pages=pages)


def test_scanned_pages_are_named_and_blank_ones_are_not(read_file):
    document = read_file("mixed.pdf", pdf(lines(FACTS[0]), PICTURE, PICTURE, b"", PICTURE))
    assert [s.text for s in document.sentences] == FACTS[:1]
    assert "pages 2-3, 5 are scans" in document.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE), "a scan.*OCR"),
        (pdf(PICTURE + lines("Scanned with an app", y=20)), "a scan.*OCR"),
        (pdf(lines(OPENING), locked=True), "password"),
        (pdf(lines(OPENING))[:-200], "truncated"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
    ids=["scan", "stamped scan", "password", "truncated", "damaged"],
)
def test_an_unreadable_pdf_says_why(read_file, content, cause):
    with pytest.raises(extrait.InputError, match=rf"review\.pdf: .*{cause}"):
        read_file("review.pdf", content)


def test_threads_may_read_at_once():
    files = [BytesIO(pdf(lines(OPENING))) for _ in range(16)]
    with ThreadPoolExecutor(4) as pool:
        for document in pool.map(extrait.read, files):
            assert [s.text for s in document.sentences] == OPENING_SENTENCES
