"""Each untrained method beside its counterpart in sumy: speed, and ROUGE-1 / ROUGE-2 F1.

python benchmarks/methods.py CORPORA [--split test]

Speed is on the first 7,000 words of a judgment, timed as in speed.py, against sumy with stemming
and stop words, as ours has, and bare. ROUGE is on the first documents of each corpus, since sumy
is slow on papers, against the better of those two.
"""

import argparse
import os
import re
from pathlib import Path

from corpora import header, mean_rouge, records, row
from peers import SUMY
from speed import best_of_turns, with_summarize, with_sumy

WORDS = 7000
SAMPLES = {"en/cnn": (300, 3), "fr/orangesum": (300, 2), "en/pmc-rct": (20, 10)}
"""How many documents of each corpus, and how many sentences of each document."""


def quality(method, corpus, language, sentences):
    texts, length = [record.source for record in corpus], {"sentences": sentences}
    ours = mean_rouge(with_summarize(texts, length, method), corpus, language)
    by_sumy = (with_sumy(texts, length, method, each) for each in (None, language))
    theirs = max((mean_rouge(each, corpus, language) for each in by_sumy), key=sum)
    return "{:.1f} / {:.1f} (sumy {:.1f} / {:.1f})".format(*ours, *theirs)


def speed(method, text):
    length = {"sentences": 10}
    jobs = [(with_summarize,), (with_sumy, "en"), (with_sumy, None)]
    results = best_of_turns([(run, [text], length, method, *rest) for run, *rest in jobs])
    ours, stemming, bare = (seconds for seconds, _ in results)
    return f"{stemming / ours:.0f} | {bare / ours:.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    corpora = {name: records(arguments.corpora, name, arguments.split) for name in SAMPLES}
    judgments = (each.source for each in records(arguments.corpora, "en/uk-abs", arguments.split))
    first_words = re.compile(rf"(?:\S++\s++){{{WORDS}}}")
    text = next(filter(None, map(first_words.match, judgments)))[0]
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    header("Method", "× sumy", "× bare sumy", *SAMPLES)
    for method in SUMY:
        cells = [
            quality(method, corpora[name][:count], name[:2], sentences)
            for name, (count, sentences) in SAMPLES.items()
        ]
        row(f"`{method}`", speed(method, text), *cells)
