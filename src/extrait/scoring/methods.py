"""The methods that need no training, by name."""

from extrait.scoring.kl import KLSum
from extrait.scoring.lead import lead
from extrait.scoring.lexrank import lexrank
from extrait.scoring.lsa import lsa
from extrait.scoring.luhn import luhn
from extrait.scoring.positionrank import positionrank
from extrait.scoring.scorer import Manner, OneByOne, Scorer
from extrait.scoring.sumbasic import SumBasic
from extrait.scoring.textrank import biased_textrank, textrank

METHODS = {
    "lead": Scorer(OneByOne(lead), Manner.PREFIX),
    "lexrank": Scorer(OneByOne(lexrank)),
    "textrank": Scorer(OneByOne(textrank)),
    "biased-textrank": Scorer(OneByOne(biased_textrank), reads_query=True),
    "positionrank": Scorer(OneByOne(positionrank)),
    "lsa": Scorer(OneByOne(lsa)),
    "sumbasic": Scorer(OneByOne(SumBasic)),
    "luhn": Scorer(OneByOne(luhn)),
    "kl": Scorer(OneByOne(KLSum)),
}
