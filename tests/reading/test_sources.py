import subprocess
import sys
from io import BytesIO

import pytest
from reading.pdfs import lines, pdf

import extrait

SENTENCE = "Le coût de l’œuvre s’élève à 3 M€ cette année."
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_are_read(sentences_of, encoding):
    assert sentences_of("note.txt", SENTENCE.encode(encoding)) == [SENTENCE]


@pytest.mark.parametrize(
    "content",
    [
        SENTENCE.encode(),
        f"<!DOCTYPE html><p>{SENTENCE}</p>".encode(),
        f"# Titre\n\n**{SENTENCE}**".encode(),
        pdf(lines(SENTENCE)),
    ],
    ids=["text", "html", "markdown", "pdf"],
)
def test_a_nameless_stream_is_known_by_its_content(content):
    assert [s.text for s in extrait.read(BytesIO(content)).sentences] == [SENTENCE]


def test_sentences_carry_their_files_name(tmp_path):
    path = tmp_path / "NOTE.TXT"
    path.write_text(SENTENCE, "utf-8")
    with path.open("rb") as file:
        sources = [extrait.read(given).sentences[0].source for given in (path, str(path), file)]
    assert sources == [str(path)] * 3


def test_the_format_option_overrides_the_name(sentences_of):
    assert sentences_of("page.txt", f"<p>{SENTENCE}</p>", format="html") == [SENTENCE]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"<html>Not found</html>", "not a PDF"),
        ("a.pdf", b"", "empty"),
        ("a.docx", pdf(lines(SENTENCE)), "looks like a PDF"),
        ("a.txt", pdf(lines(SENTENCE)), "looks like a PDF"),
        ("a.docx", b"PK\x03\x04\x14\0\0\0\x08\0broken archive\0\0", "truncated or damaged"),
        ("a.doc", OLD_OFFICE, r"old Word \(\.doc\)"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.rtf", b"{\\rtf1 Hello.}", "RTF"),
        ("a.png", b"\x89PNG\r\n\x1a\n", "image"),
        ("a.txt", bytes(range(256)) * 4, "not text|binary"),
        ("a.srt", b"Only some notes.", "no timed subtitles"),
    ],
    ids=range(11),
)
def test_an_unreadable_file_gets_one_line_with_its_name_and_the_cause(
    read_file, name, content, cause
):
    with pytest.raises(extrait.InputError, match=rf"{name}: .*({cause})") as caught:
        read_file(name, content)
    assert "\n" not in str(caught.value)


def test_a_folder_a_missing_file_and_a_url_are_refused(tmp_path):
    for source, cause in [
        (tmp_path, "a folder"),
        (tmp_path / "gone.txt", "no such file"),
        ("http://127.0.0.1/a.txt", "a URL"),
    ]:
        with pytest.raises(extrait.InputError, match=cause):
            extrait.read(source)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(extrait.InputError, match=r"huge\.txt: past the limit of 200 MB"):
        extrait.read(path)


@pytest.mark.parametrize(
    ("options", "message"), [({"pages": "1"}, "has no pages"), ({"format": "odt"}, "unknown input")]
)
def test_an_option_that_cannot_apply_is_refused(read_file, options, message):
    with pytest.raises(extrait.OptionError, match=message):
        read_file("note.txt", SENTENCE, **options)


def test_plain_text_loads_no_formats_library():
    script = (
        "import io, sys, extrait; extrait.read(io.BytesIO(b'The quay is shut.'));"
        "print({'docx', 'lxml', 'markdown_it', 'pypdfium2', 'trafilatura'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
