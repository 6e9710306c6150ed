import zipfile
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import extrait

FIRST = "The harbour board will dredge the north channel before the autumn storms arrive."


def saved(document):
    buffer = BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def test_styles_say_what_is_prose(read_file):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "This copy is for the board only."
    document.add_heading("Is the channel deep enough?", 1)
    document.add_paragraph(FIRST)
    document.add_paragraph("The channel is shown at low water.", "Caption")
    add_table(document, [("2021", "It was a wet year.")])
    document.add_paragraph("Cargo rose in every month of the year", "List Bullet")
    document.add_paragraph("Dredgers", "List Bullet")
    assert [(s.section, s.text) for s in read_file("review.docx", saved(document)).sentences] == [
        ("Is the channel deep enough?", FIRST),
        ("Is the channel deep enough?", "Cargo rose in every month of the year"),
    ]


def test_tracked_changes_are_read_as_accepted(sentences_of):
    document = docx.Document()
    paragraph = document.add_paragraph("The levy will ")
    for change in (
        "<w:del {}><w:r><w:delText>fall</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>rise</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(" in secret").font.hidden = True
    paragraph.add_run(" next year.")
    assert sentences_of("review.docx", saved(document)) == ["The levy will rise next year."]


def test_a_box_around_a_paragraph_is_no_table(sentences_of):
    document = docx.Document()
    document.add_paragraph(FIRST)
    add_table(document, [("The levy will rise.",)])
    assert sentences_of("review.docx", saved(document)) == [FIRST, "The levy will rise."]


def test_a_document_that_is_all_table_is_still_read(sentences_of):
    document = docx.Document()
    cells = ("The quay needs new fenders.", "The light needs paint.")
    add_table(document, [cells])
    assert sentences_of("survey.docx", saved(document)) == list(cells)


def test_a_truncated_file_says_so(read_file):
    with pytest.raises(extrait.InputError, match=r"review\.docx: a truncated"):
        read_file("review.docx", saved(docx.Document())[:5000])


def test_the_size_limit_holds_once_unzipped(read_file):
    buffer = BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as entry,
    ):
        for _ in range(201):
            entry.write(bytes(1_000_000))
    with pytest.raises(extrait.InputError, match="unzipped: past the limit of 200 MB"):
        read_file("review.docx", buffer.getvalue())
