"""The speed of training `avg-seq2seq` and of labelling, on one core, beside plain ways.

python benchmarks/training.py CORPORA [--documents 640]
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import fmean

import torch
from corpora import records
from rouge_score.rouge_scorer import RougeScorer
from torch import nn
from torch.nn import functional

from extrait.metrics.oracle import Overlap
from extrait.reading.corpus import Fields
from extrait.text.analysis import Analysis
from extrait.text.characters import split_words
from extrait.training.labels import oracle_labels
from extrait.training.run import train

SENTENCES, BATCH, WIDTH, HIDDEN = 50, 32, 200, 300
LABELLED, TURNS = 40, 2


class Padded(nn.Module):
    """The same model as one would first write it: every document is 50 padded sentences."""

    def __init__(self, words):
        super().__init__()
        self.vectors = nn.Embedding(words, WIDTH, padding_idx=0).requires_grad_(False)
        self.encoder = nn.GRU(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.decoder = nn.GRU(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.start, self.dropout = nn.Parameter(torch.zeros(1, 1, WIDTH)), nn.Dropout(0.25)
        self.output = nn.Sequential(
            nn.Linear(4 * HIDDEN, 100), nn.ReLU(), self.dropout, nn.Linear(100, 1)
        )

    def forward(self, words):
        lengths = (words > 0).sum(2, keepdim=True)
        sentences = self.vectors(words).sum(2) / lengths.clamp(min=1)
        encoded, state = self.encoder(sentences)
        state = self.decoder(self.start.expand(len(words), -1, -1), state)[1]
        encoded, queries = self.dropout(encoded), self.dropout(self.decoder(sentences, state)[0])
        scores = (queries @ encoded.transpose(1, 2)).masked_fill(lengths.mT == 0, -torch.inf)
        return self.output(torch.cat([scores.softmax(2) @ encoded, queries], 2))[..., 0]


def padded_epoch(corpus):
    """Return the seconds of one epoch. Its batches are made beforehand, to its advantage."""
    ids, batches = {}, []
    documents = [
        [
            [ids.setdefault(word, len(ids) + 1) for word in split_words(sentence.text)]
            for sentence in record.document().sentences[:SENTENCES]
        ]
        for record in corpus
    ]
    for first in range(0, len(documents), BATCH):
        some = documents[first : first + BATCH]
        words = torch.zeros(len(some), SENTENCES, max(len(s) for d in some for s in d)).long()
        for row, document in enumerate(some):
            for place, sentence in enumerate(document):
                words[row, place, : len(sentence)] = torch.tensor(sentence)
        batches.append(words)
    model = Padded(len(ids) + 1)
    optimizer = torch.optim.Adam(model.parameters(), 1e-4)
    start = time.process_time()
    for words in batches:
        real = words[..., 0] > 0
        logits = model(words)[real]
        # Which sentences are labelled 1 changes nothing in the time.
        loss = functional.binary_cross_entropy_with_logits(logits, torch.zeros_like(logits))
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimizer.step()
    return time.process_time() - start


def our_epoch(data, **changes):
    changes |= {"epochs": 1, "device": "cpu"}
    output = data / "model"
    history = train(
        "avg-seq2seq", [data], output, changes, fields=Fields(), cache=data, overwrite=True
    )
    return history[0]["processor_seconds"]


def training(corpus):
    with tempfile.TemporaryDirectory() as name:
        data = Path(name)
        for split, some in (("train", corpus), ("validation", corpus[:1])):
            rows = [json.dumps({"text": r.source, "summary": r.references[0]}) for r in some]
            (data / f"{split}.jsonl").write_text("\n".join(rows))
        contenders = {
            "Padded loop": lambda: padded_epoch(corpus),
            "MLE": lambda: our_epoch(data),
            "RAML": lambda: our_epoch(data, objective="raml"),
        }
        turns = [[epoch() for epoch in contenders.values()] for _ in range(TURNS)]
    seconds = dict(zip(contenders, map(min, zip(*turns, strict=True)), strict=True))
    print("| Training | Documents/s | × the padded loop |\n|---|---|---|")
    for name, each in seconds.items():
        print(f"| {name} | {len(corpus) / each:.0f} | {next(iter(seconds.values())) / each:.2f} |")
    print(f"\nA RAML epoch takes {seconds['RAML'] / seconds['MLE']:.2f} × an MLE epoch.")


SCORER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def worth(record, document, chosen):
    summary = " ".join(document.sentences[place].text for place in sorted(chosen))
    return fmean(each.fmeasure for each in SCORER.score(record.references[0], summary).values())


def by_rouge_score(record, document):
    chosen, best = [], 0.0
    while left := [place for place in range(len(document.spans)) if place not in chosen]:
        score, place = max((worth(record, document, [*chosen, each]), -each) for each in left)
        if score <= best:
            break
        chosen, best = [*chosen, -place], score
    return chosen


def by_arrays(record, document):
    analysis = Analysis([document])
    overlap = Overlap.of(analysis.tokens, record.references[0], document.language)
    return oracle_labels(analysis, overlap, {}).nonzero()[0]


def labelling(corpus):
    pairs = [(record, record.document()) for record in corpus]
    print("\n| Oracle | Documents/s | Mean of ROUGE-1 and ROUGE-2 |\n|---|---|---|")
    for name, search in (("Greedy search with rouge-score", by_rouge_score), ("Ours", by_arrays)):
        start = time.process_time()
        labels = [search(*pair) for pair in pairs]
        rate = len(pairs) / (time.process_time() - start)
        score = fmean(worth(*pair, chosen) for pair, chosen in zip(pairs, labels, strict=True))
        print(f"| {name} | {rate:.1f} | {100 * score:.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--documents", type=int, default=640)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    stories = records(arguments.corpora, "en/cnn", "train")[: arguments.documents]
    labelling(stories[:LABELLED])
    print()
    training(stories)
