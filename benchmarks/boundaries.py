"""Sentence boundary F1 within paragraphs, on Universal Dependencies treebanks.

python benchmarks/boundaries.py TREEBANKS [--split test]
"""

import argparse
import lzma
from itertools import accumulate
from pathlib import Path

from extrait.reading.assembly import from_text

# Treebanks of shuffled sentences have no paragraphs, so we make some.
SENTENCES_A_PARAGRAPH = 5


def paragraphs(path):
    """Return the treebank's paragraphs, each as a list of sentences."""
    lines = lzma.decompress(path.read_bytes()).decode().split("\n")
    marked = sum(line.startswith("# newpar") for line in lines) > 1
    found = [[]]
    for line in lines:
        if marked and line.startswith(("# newpar", "# newdoc")):
            found.append([])
        elif line.startswith("# text = "):
            if not marked and len(found[-1]) == SENTENCES_A_PARAGRAPH:
                found.append([])
            found[-1].append(line.removeprefix("# text = ").strip())
    return [paragraph for paragraph in found if paragraph]


def boundary_f1(path):
    """Return precision, recall and F1 in percent. A paragraph's own end is not counted."""
    language = path.name.partition("_")[0]
    space = "" if language in ("zh", "ja") else " "
    right = predicted = wanted = 0
    for sentences in paragraphs(path):
        gold = set(accumulate(len(sentence + space) for sentence in sentences[:-1]))
        found = {start for start, _ in from_text(space.join(sentences), language).spans[1:]}
        right += len(gold & found)
        predicted += len(found)
        wanted += len(gold)
    return 100 * right / predicted, 100 * right / wanted, 200 * right / (predicted + wanted)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    print("| Treebank | Precision | Recall | F1 |\n|---|---|---|---|")
    for file in sorted(arguments.treebanks.glob(f"UD_*/*-{arguments.split}.conllu.xz")):
        print(f"| {file.parent.name[3:]} |", " | ".join(f"{x:.1f}" for x in boundary_f1(file)), "|")
