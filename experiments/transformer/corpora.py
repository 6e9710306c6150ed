"""The documents that the study trains on, chooses settings on, and scores."""

import json

from extrait.files import write_atomically
from extrait.reading.corpus import Fields, find_splits, read_corpus
from extrait.selection.length import Length

LENGTHS = {"cour-des-comptes": Length(words=550), "orangesum-economy": Length(sentences=2)}
# How many to train on, how many of those choose the settings, and how many to score.
SIZES = {"cour-des-comptes": (60, 10, 30), "orangesum-economy": (240, 40, 63)}


class Subset:
    """Of reports, the shortest; of news, the first. Validation and test are scored together."""

    def __init__(self, corpus, work):
        self.name, self.length, self.folder = corpus.name, LENGTHS[corpus.name], work / corpus.name
        splits, (training, choosing, scored) = find_splits(corpus), SIZES[corpus.name]

        def first(count, paths):
            records = list(read_corpus(paths, Fields(language="fr")))
            if self.length.words:
                records.sort(key=lambda record: len(record.source))
            return records[:count]

        self.scored = first(scored, splits["validation"] + splits["test"])
        records = first(training, splits["train"])
        self.choosing = records[:: training // choosing]
        self.data = self.folder / "data"
        self.data.mkdir(parents=True, exist_ok=True)
        kept = [record for record in records if record not in self.choosing]
        for split, some in (("train", kept), ("validation", self.choosing)):
            rows = (
                {"id": it.id, "text": it.source, "summary": it.references[0], "language": "fr"}
                for it in some
            )
            write_atomically(
                self.data / f"{split}.jsonl", "\n".join(map(json.dumps, rows)).encode()
            )
