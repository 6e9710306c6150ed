"""Each untrained method beside its counterpart in sumy: speed, and ROUGE-1 / ROUGE-2 F1.

python benchmarks/methods.py CORPORA [--split test]

Speed is on the first 7,000 words of a judgment, as in speed.py, against sumy without stemming,
its faster setting. ROUGE is on the first documents of each corpus, since sumy is slow on papers,
against the better of sumy with and without stemming and stop words.
"""

import argparse
import re
from pathlib import Path
from statistics import fmean

import peers
from corpora import records
from speed import best_of_turns, with_summarize, with_sumy

import extrait

WORDS = 7000
SAMPLES = {"en/cnn": (300, 3), "fr/orangesum": (300, 2), "en/pmc-rct": (20, 10)}
"""How many documents of each corpus, and how many sentences of each document."""


def scores(summarize, corpus, language):
    each = [extrait.rouge(summarize(one.source), one.references, language) for one in corpus]
    return [100 * fmean(one[name].fmeasure for one in each) for name in ("rouge1", "rouge2")]


def quality(method, corpus, language, sentences):
    length = {"sentences": sentences}
    ours = scores(lambda text: extrait.summarize(text, model=method, **length), corpus, language)
    theirs = max(
        (scores(peers.sumy(method, length, each), corpus, language) for each in (None, language)),
        key=sum,
    )
    return "{:.1f} / {:.1f} (sumy {:.1f} / {:.1f})".format(*ours, *theirs)


def speed(method, text):
    length = {"sentences": 10}
    jobs = [(each, [text], length, method) for each in (with_summarize, with_sumy)]
    (ours, _), (theirs, _) = best_of_turns(jobs)
    return f"{theirs / ours:.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    corpora = {name: records(arguments.corpora, name, arguments.split) for name in SAMPLES}
    judgments = (each.source for each in records(arguments.corpora, "en/uk-abs", arguments.split))
    first_words = re.compile(rf"(?:\S++\s++){{{WORDS}}}")
    text = next(filter(None, map(first_words.match, judgments)))[0]
    print("| Method | × sumy |", " | ".join(SAMPLES), "|\n" + "|---" * (len(SAMPLES) + 2) + "|")
    for method in peers.SUMY:
        cells = [
            quality(method, corpora[name][:count], name[:2], sentences)
            for name, (count, sentences) in SAMPLES.items()
        ]
        print(f"| `{method}` | {speed(method, text)} |", " | ".join(cells), "|", flush=True)
