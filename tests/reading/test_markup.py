import pytest

PROSE = [
    "The harbour board will dredge the north channel before the autumn storms arrive.",
    "Fishing boats from Port Ellen can then land their catch at any state of the tide.",
    "The work is paid for by a levy on every tonne of cargo that crosses the quay.",
    "Pilots have asked for a deeper berth ever since the new ferry came to the island.",
]
PAGE = """<!doctype html><html><head><title>Harbour news</title><script>var a = 1;</script></head>
<body><nav><a href="/">Read all the news from the islands.</a></nav>
<div class="cookie-banner"><p>We use cookies to improve your visit to this site.</p></div>
<article><h1>Dredging <a href="#top">#</a></h1>
<p>{0}<sup><a href="#note">[1]</a></sup></p>
<figure><img src="a.png"><figcaption>The channel is shown at low water.</figcaption></figure>
<p>{1}</p><pre>Run the survey twice a year.</pre>
<table><tr><td>2021</td><td>It was a very wet year indeed.</td></tr></table>
<h2>Money</h2><ul><li>{2}</li></ul><p>{3}</p><p hidden>This was cut by the editor.</p></article>
<div id="comments"><p>What a waste of money this whole scheme is, if you ask me.</p></div>
<footer><p>All of this site belongs to the island press.</p></footer></body></html>"""


def test_a_web_page_gives_its_article(read_file):
    document = read_file("news.html", PAGE.format(*PROSE))
    sections = ["Dredging", "Dredging", "Money", "Money"]
    assert [(s.section, s.text) for s in document.sentences] == list(
        zip(sections, PROSE, strict=True)
    )


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Salt &amp; silt <b>do</b> harm.</p>",
        "Salt &amp; silt<br>do harm.",
        "<table><tr><td>Salt &amp; silt do harm.</td><td>12</td></tr></table>",
        "<div class='cookies'>We use cookies on this site.</div><p>Salt &amp; silt do harm.</p>",
    ],
)
def test_a_very_short_page_is_read(sentences_of, markup):
    assert sentences_of("note.html", markup)[0] == "Salt & silt do harm."


def test_a_page_in_an_old_encoding_is_read(sentences_of):
    sentence = "Le coût de l’œuvre s’élève à 3 M€."
    page = f'<meta charset="windows-1252"><p>{sentence}</p>'
    assert sentences_of("note.html", page.encode("cp1252")) == [sentence]


def test_markdown_gives_its_prose_without_markup(read_file):
    text = (
        "---\ntitle: The board meets on Monday.\n---\n\n# Dredging\n\n"
        "The **north** [channel](https://example.org)\nis `shut`.[^1] "
        "It costs $5 or $6 a tonne.\n\n"
        "![The channel is shown at low water.](a.png)\n\n"
        "```\nRun the survey twice a year.\n```\n\n"
        "| Year | Note |\n|---|---|\n| 2021 | It was wet. |\n\n$$a_i * b_i = c$$\n\n"
        "2. MONEY\n\n> The levy will rise.\n\n[^1]: It was shut in May.\n"
    )
    assert [(s.section, s.text) for s in read_file("notes.md", text).sentences] == [
        ("Dredging", "The north channel is shut."),
        ("Dredging", "It costs $5 or $6 a tonne."),
        ("2. MONEY", "The levy will rise."),
    ]


def test_a_sentence_that_a_caption_cuts_is_made_whole(sentences_of):
    text = PROSE[0].replace(" the autumn", "\n\n**Fig. 1.** The channel.\n\nthe autumn")
    assert sentences_of("paper.md", text) == PROSE[:1]


def test_a_sentence_that_runs_into_a_formula_is_not_quoted(sentences_of):
    text = f"{PROSE[0]} The depth is given by:\n\n$$d = a + b$$\n\nwhere a is the tide. {PROSE[1]}"
    assert sentences_of("paper.md", text) == PROSE[:2]
