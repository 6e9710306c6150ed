"""Adding a domain's frequent words to a transformer's vocabulary."""

import re
from collections import Counter
from collections.abc import Iterable

import torch
from transformers import AddedToken

from extrait.neural.pretrained import Tokenizer, Transformer

_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
# A rarer word would be met too seldom for its new vector to be learnt.
_FEWEST_USES = 5


def add_words(
    model: Transformer, tokenizer: Tokenizer, texts: Iterable[str], most: int
) -> list[str]:
    """Add the commonest words that the tokenizer splits. Each starts as the mean of its pieces."""
    uses = Counter(word for text in texts for word in _WORD.findall(text) if word.islower())
    known = tokenizer.get_vocab()
    pieces: dict[str, list[int]] = {}
    for word, count in uses.most_common():
        if count < _FEWEST_USES or len(pieces) == most:
            break
        own = tokenizer.encode(f" {word}", add_special_tokens=False)
        # A SentencePiece vocabulary may hold the same letters as the end of a word.
        if len(own) > 1 and word not in known and tokenizer.unk_token_id not in own:
            pieces[word] = own
    tokenizer.add_tokens([AddedToken(word, single_word=True, lstrip=True) for word in pieces])
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    head = model.get_output_embeddings()
    with torch.no_grad():
        for table in (model.get_input_embeddings().weight, head.weight, head.bias):
            for word, own in pieces.items() if table is not None else ():
                table[tokenizer.encode(word, add_special_tokens=False)[-1]] = table[own].mean(0)
    return list(pieces)
