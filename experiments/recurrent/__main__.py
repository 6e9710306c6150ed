"""The study of recurrent extractors and RAML. Run it again to go on where it stopped.

python -m experiments.recurrent NEWS PAPERS [--also FILE] --work DIR [--results DIR]

NEWS and PAPERS are any two corpus folders with train, validation and test splits. Several
copies of the command share the runs out among themselves.
"""

import argparse
import json
import shutil
from functools import partial
from itertools import islice
from pathlib import Path

import extrait
from experiments import results
from experiments.recurrent import plan
from experiments.recurrent.positions import plot_positions
from experiments.recurrent.scoring import TestSet, score
from experiments.recurrent.tables import tables
from extrait.files import write_atomically
from extrait.reading.corpus import Fields, find_splits, read_corpus
from extrait.selection.length import Length
from extrait.training.run import train
from extrait.training.workshop import is_unfinished


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--also", type=Path, help="a second test file of papers")
    parser.add_argument("--work", type=Path, required=True, help="for models and labels")
    parser.add_argument("--results", type=Path, help="by default, results/ in the work folder")
    parser.add_argument("--page", type=Path, help="a docs page whose tables to fill in")
    parser.add_argument("--news-sentences", type=int, default=3)
    parser.add_argument("--news-words", type=int, default=75, help="the budget to pass")
    parser.add_argument("--papers-words", type=int, default=270)
    parser.add_argument("--also-words", type=int, default=200)
    return parser.parse_args()


def test_sets(given):
    def of(paths, length, words):
        return TestSet(list(read_corpus(paths, Fields())), length, words)

    news, papers = (find_splits(folder)["test"] for folder in (given.news, given.papers))
    tests = {
        "news": of(news, Length(sentences=given.news_sentences), given.news_words),
        "papers": of(papers, Length(words=given.papers_words), given.papers_words),
    }
    if given.also:
        tests["also"] = of([given.also], Length(words=given.also_words), given.also_words)
    return tests


def subset(corpus, documents, folder):
    splits = find_splits(corpus)
    folder.mkdir(exist_ok=True)
    for split, count in (("train", documents), ("validation", None)):
        rows = [
            json.dumps({"text": record.document().text, "summary": record.references[0]})
            for record in islice(read_corpus(splits[split], Fields()), count)
        ]
        write_atomically(folder / f"{split}.jsonl", "\n".join(rows).encode())
    return folder


def trained(run, given, tests):
    data, output = getattr(given, run.role), given.work / run.name
    if run.documents:
        data = subset(data, run.documents, given.work / f"{run.role}-subset")
    history = train(
        run.recipe,
        [data],
        output,
        run.settings,
        fields=Fields(),
        cache=given.work,
        workers=1,
        overwrite=not is_unfinished(output),
    )
    # The models of table 3 are also scored on the domain that they were not trained on.
    own = [name for name in tests if (name == "news") == (run.role == "news")]
    scorer = extrait.load(output).scorer
    scores = {
        name: score(scorer, tests[name])
        for name in (tests if run.name.startswith("news") and "ordered" in run.name else own)
    }
    shutil.rmtree(output)
    return {"settings": run.settings, "history": history, "scores": scores}


def baseline(name, given, tests):
    scorer = None if name == "oracle" else extrait.load(name).scorer
    return {"scores": {each: score(scorer, test) for each, test in tests.items()}}


def main():
    given = parse()
    given.work.mkdir(parents=True, exist_ok=True)
    folder, tests = given.results or given.work / "results", test_sets(given)
    jobs = {name: partial(baseline, name, given, tests) for name in plan.BASELINES}
    jobs |= {run.name: partial(trained, run, given, tests) for run in plan.runs()}
    if results.run_jobs(jobs, given.work, folder):
        found = results.load_all(folder)
        results.publish(tables(found), given.page)
        plot_positions(found, tests, (given.page.parent / "images" if given.page else folder))


if __name__ == "__main__":
    main()
