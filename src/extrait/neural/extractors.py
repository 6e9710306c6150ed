"""Extractors: from (documents, sentences, width) vectors to a logit for each sentence."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from extrait.neural.dropout import Dropout
from extrait.neural.gru import GRU
from extrait.neural.sequences import BothWays, last, reverse, within


class Guidance(NamedTuple):
    """True labels, for an extractor that reads its own earlier decisions."""

    labels: Tensor
    share: float
    """How much they stand in for those decisions: from 1 down to 0 as training goes."""


def _perceptron(inputs: int, hidden: int, dropout: float) -> Any:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.ReLU(), Dropout(dropout), nn.Linear(hidden, 1)
    )


class Seq2Seq(nn.Module):
    """A GRU encoder and decoder with attention (Shimirwa and Xu, equations 5 to 14)."""

    def __init__(self, width: int, hidden: int, perceptron: int, dropout: float) -> None:
        super().__init__()
        self.encoder, self.decoder = (
            BothWays(GRU, width, hidden),
            BothWays(GRU, width, hidden),
        )
        self.starts = nn.Parameter(torch.zeros(2, width))
        self.dropout = Dropout(dropout)
        self.output = _perceptron(4 * hidden, perceptron, dropout)

    def forward(self, sentences: Tensor, sizes: Tensor, guidance: Guidance | None) -> Tensor:
        encoded, finals = self.encoder(sentences, sizes)
        queries = self.decoder(sentences, sizes, finals, self.starts)[0]
        encoded, queries = self.dropout(encoded), self.dropout(queries)
        padding = ~within(sizes, sentences.shape[1])[:, None]
        attention = (queries @ encoded.transpose(1, 2)).masked_fill(padding, -torch.inf).softmax(2)
        # The first layer on [attention @ encoded, queries], with the narrow product made last.
        first = self.output[0]
        of_context, of_query = first.weight.chunk(2, dim=1)
        context = attention @ functional.linear(encoded, of_context)
        logits: Tensor = self.output[1:](context + functional.linear(queries, of_query, first.bias))
        return logits[..., 0]


class Autoregressive(nn.Module):
    """NN-SE's: an LSTM reads each sentence weighted by its own chance of having been extracted.

    Cheng and Lapata, 2016, "Neural Summarization by Extracting Sentences and Words".
    """

    def __init__(self, width: int, hidden: int, perceptron: int, dropout: float) -> None:
        super().__init__()
        self.encoder = nn.LSTM(width, hidden, batch_first=True)
        self.decoder = nn.LSTMCell(width, hidden)
        self.output = _perceptron(2 * hidden, perceptron, dropout)

    def forward(self, sentences: Tensor, sizes: Tensor, guidance: Guidance | None) -> Tensor:
        encoded = self.encoder(sentences)[0]
        state = last(encoded, sizes), torch.zeros_like(encoded[:, 0])
        previous, logits = torch.zeros_like(sentences[:, 0]), []
        for step, (sentence, own) in enumerate(
            zip(sentences.unbind(1), encoded.unbind(1), strict=True)
        ):
            state = self.decoder(previous, state)
            logits.append(self.output(torch.cat([state[0], own], dim=1)))
            chance = logits[-1].sigmoid()
            if guidance:
                chance = chance + guidance.share * (guidance.labels[:, step, None] - chance)
            previous = chance * sentence
        return torch.cat(logits, dim=1)


class Rereading(nn.Module):
    """Refresh's: one LSTM reads the document backwards, and a second goes on from its start.

    Narayan, Cohen and Lapata, 2018, "Ranking Sentences for Extractive Summarization with
    Reinforcement Learning". Its output is linear, so it has no use for a perceptron's size.
    """

    def __init__(self, width: int, hidden: int, perceptron: int, dropout: float) -> None:
        super().__init__()
        self.encoder = nn.LSTM(width, hidden, batch_first=True)
        self.decoder = nn.LSTM(width, hidden, batch_first=True)
        self.output = nn.Sequential(Dropout(dropout), nn.Linear(hidden, 1))

    def forward(self, sentences: Tensor, sizes: Tensor, guidance: Guidance | None) -> Tensor:
        document = last(self.encoder(reverse(sentences, sizes))[0], sizes)[None]
        logits: Tensor = self.output(
            self.decoder(sentences, (document, torch.zeros_like(document)))[0]
        )
        return logits[..., 0]


class Affinities(nn.Module):
    """BanditSum's: two bidirectional LSTM layers and a perceptron.

    Dong et al., 2018, "BanditSum: Extractive Summarization as a Contextual Bandit".
    """

    def __init__(self, width: int, hidden: int, perceptron: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(BothWays(nn.LSTM, size, hidden) for size in (width, 2 * hidden))
        self.output = _perceptron(2 * hidden, perceptron, dropout)

    def forward(self, sentences: Tensor, sizes: Tensor, guidance: Guidance | None) -> Tensor:
        for layer in self.layers:
            sentences = layer(sentences, sizes)[0]
        logits: Tensor = self.output(sentences)
        return logits[..., 0]


EXTRACTORS: dict[str, Callable[[int, int, int, float], nn.Module]] = {
    "seq2seq": Seq2Seq,
    "nn-se": Autoregressive,
    "refresh": Rereading,
    "banditsum": Affinities,
}
