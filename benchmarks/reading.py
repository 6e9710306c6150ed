"""What reading a file adds to summarizing its text, and how the time grows with its length.

python benchmarks/reading.py FILE_OR_FOLDER... [--repeats 5]

"Cost" is file to summary, over the format library's own extraction plus summarizing the text that
it gives. "Growth" is the time for the file's content ten times over, over the time for the file.
Times are CPU time: the least of several runs, taken in turns.
"""

import argparse
import copy
import os
import re
import time
from io import BytesIO
from pathlib import Path

# Idle BLAS threads spin, which CPU time would count.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import docx
import pypdfium2
import trafilatura
from markdown_it import MarkdownIt

import extrait
from extrait.reading import read_bytes
from extrait.reading.decoding import decode

COPIES = 10
SENTENCES = 5


def pdf_text(content):
    with pypdfium2.PdfDocument(content) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document)


def word_text(content):
    return "\n\n".join(paragraph.text for paragraph in docx.Document(BytesIO(content)).paragraphs)


def markdown_text(content):
    tokens = MarkdownIt().enable("table").parse(plain_text(content))
    return "\n\n".join(token.content for token in tokens if token.content)


def plain_text(content):
    return decode(content, "file")


def subtitle_text(content):
    """No library reads subtitles for us: the baseline only drops the lines with no letter."""
    return " ".join(filter(re.compile(r"[^\W\d]").search, plain_text(content).splitlines()))


def longer_pdf(content):
    source, longer = pypdfium2.PdfDocument(content), pypdfium2.PdfDocument.new()
    for _ in range(COPIES):
        longer.import_pages(source)
    return saved(longer)


def longer_word(content):
    document = docx.Document(BytesIO(content))
    body = document.element.body
    body[:0] = [copy.deepcopy(element) for element in body[:-1] * (COPIES - 1)]
    return saved(document)


def longer_html(content):
    return re.sub(rb"(?is)(<body[^>]*>)(.*)(?=</body>)", lambda m: m[1] + m[2] * COPIES, content)


def longer_text(content):
    # Project Gutenberg's end mark would rule out every copy but the first.
    text = plain_text(content).replace("GUTENBERG", "Gutenberg")
    return "\n\n".join([text] * COPIES).encode()


def saved(document):
    buffer = BytesIO()
    document.save(buffer)
    return buffer.getvalue()


FORMATS = {
    ".pdf": (pdf_text, longer_pdf),
    ".docx": (word_text, longer_word),
    ".html": (trafilatura.extract, longer_html),
    ".md": (markdown_text, longer_text),
    ".txt": (plain_text, longer_text),
    **dict.fromkeys((".srt", ".vtt", ".sbv"), (subtitle_text, longer_text)),
}


def least_times(tasks, repeats):
    times = [[] for _ in tasks]
    # The first round loads the libraries and the model.
    for _ in range(repeats + 1):
        for task, taken in zip(tasks, times, strict=True):
            start = time.process_time()
            task()
            taken.append(time.process_time() - start)
    return [min(taken[1:]) for taken in times]


def row(path, repeats):
    extract, lengthen = FORMATS[path.suffix]
    content = path.read_bytes()
    longer = lengthen(content)
    baseline, ours, tenfold = least_times(
        [
            lambda: extrait.summarize(extract(content), sentences=SENTENCES),
            lambda: extrait.summarize(read_bytes(content, path.name), sentences=SENTENCES),
            lambda: extrait.summarize(read_bytes(longer, path.name), sentences=SENTENCES),
        ],
        repeats,
    )
    return (
        f"| {path.name} | {1000 * baseline:.1f} | {1000 * ours:.1f} "
        f"| {ours / baseline:.2f}× | {tenfold / ours:.1f}× |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    files = [f for p in arguments.paths for f in (sorted(p.iterdir()) if p.is_dir() else [p])]
    print("| File | Library and summary (ms) | File to summary (ms) | Cost | Growth |")
    print("|---|---|---|---|---|")
    for file in files:
        if file.suffix in FORMATS:
            print(row(file, arguments.repeats), flush=True)
