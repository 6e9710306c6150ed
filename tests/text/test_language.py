import pytest
import Stemmer

import extrait
from extrait.text.language import get_language

SAMPLES = {
    "en": "The price of bread rose again in the spring.",
    "fr": "Le prix du pain a encore augmenté au printemps.",
    "de": "Der Preis für das Brot ist im Frühjahr wieder gestiegen.",
    "es": "El precio del pan volvió a subir en la primavera, pero no mucho.",
    "it": "Il prezzo del pane è salito ancora nella primavera.",
    "pt": "O preço do pão voltou a subir na primavera, mas não muito.",
    "nl": "De prijs van het brood is in de lente weer gestegen.",
    "ru": "Весной цена на хлеб снова выросла, и это было заметно.",
    "el": "Η τιμή του ψωμιού αυξήθηκε ξανά την άνοιξη.",
    "ar": "ارتفع سعر الخبز مرة أخرى في الربيع.",
    "hi": "वसंत में रोटी की कीमत फिर बढ़ गई है।",
    "zh": "春天面包的价格又上涨了。",
    "ja": "春にパンの値段がまた上がった。",
    "und": "Bei ya mkate ilipanda tena wakati wa masika kwa sababu mvua nyingi zilinyesha nchini.",
}


@pytest.mark.parametrize(("code", "text"), SAMPLES.items())
def test_language_is_detected(code, text):
    assert extrait.summarize(text).language == code


def test_an_english_licence_does_not_hide_a_french_text():
    text = " ".join([SAMPLES["en"]] * 20 + [SAMPLES["fr"]] * 200 + [SAMPLES["en"]] * 40)
    assert extrait.summarize(text).language == "fr"


@pytest.mark.parametrize("name", ["fr", "FR", "fr-CA", "fr_FR", "French"])
def test_language_as_people_type_it(name):
    assert extrait.summarize(SAMPLES["en"], language=name).language == "fr"


def test_a_language_that_is_no_code_is_refused():
    with pytest.raises(extrait.OptionError, match="frnech"):
        extrait.summarize("Bonjour.", language="frnech")


def test_every_snowball_language_is_stemmed():
    letters = "abcdefghijklmnopqrstuvwxyz"
    used = {get_language(a + b).stemmer for a in letters for b in letters}
    assert used - {None} >= set(Stemmer.algorithms()) - {"porter", "dutch_porter"}
