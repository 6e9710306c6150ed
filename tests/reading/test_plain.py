import textwrap

import pytest

import extrait

FIRST = "The harbour board will dredge the north channel before the autumn storms arrive."
SECOND = "Fishing boats from Port Ellen can then land their catch at any state of the tide."
THIRD = "The work is paid for by a levy on every tonne of cargo that crosses the quay."
PROSE = [FIRST, SECOND, THIRD]


@pytest.fixture
def sentences(sentences_of):
    return lambda text: sentences_of("notes.txt", text)


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapped_lines_are_rejoined(sentences, width, line_end):
    assert sentences(line_end.join(textwrap.wrap(" ".join(PROSE), width))) == PROSE


def test_two_wrapped_lines_are_rejoined_before_a_name(sentences):
    text = "The harbour board said on Monday that it would hire\nAlma Reyes to lead the work."
    assert sentences(text) == [text.replace("\n", " ")]


def test_wrapped_capitals_are_rejoined(sentences):
    text = textwrap.fill(" ".join(PROSE).upper(), 50)
    assert sentences(text) == [sentence.upper() for sentence in PROSE]


def test_wrapped_chinese_is_rejoined(sentences):
    text = (
        "港务局将在秋季风暴到来之前疏浚北部航道以便渔船进出。这项工程的费用由经过码头的每一吨货物分担。"
        * 2
    )
    wrapped = "\n".join(text[at : at + 20] for at in range(0, len(text), 20))
    assert [s.replace(" ", "") for s in sentences(wrapped)] == [
        f"{part}。" for part in text.split("。")[:-1]
    ]


@pytest.mark.parametrize("change", [str, str.lower, str.upper])
@pytest.mark.parametrize("mark", [".", ""])
def test_one_sentence_a_line(sentences, change, mark):
    lines = [
        change(line) + mark
        for line in ("The quay is shut", FIRST[:-1], "Boats will wait outside the bar", THIRD[:-1])
    ]
    assert sentences("\n".join(lines)) == lines


def test_tokenized_text_runs_over_its_line_ends(sentences):
    text = "the quay was shut for a week . to this end\n, the board met twice .\nboats waited ."
    assert sentences(text) == [
        "the quay was shut for a week .",
        "to this end , the board met twice .",
        "boats waited .",
    ]


def test_a_heading_on_the_line_above_names_the_section(read_file):
    document = read_file("notes.txt", f"Dredging\n{FIRST} {SECOND}\nMoney\n{THIRD}")
    assert [(s.section, s.text) for s in document.sentences] == [
        ("Dredging", FIRST),
        ("Dredging", SECOND),
        ("Money", THIRD),
    ]


def test_the_text_is_untouched(read_file):
    text = f"  Title\r\n\r\n- {FIRST}\r\n\t{SECOND}  \r\n"
    assert read_file("notes.txt", text).text == text


@pytest.mark.parametrize(
    "junk",
    [
        "Figure 2: Depth of the channel in each of the last ten years.",
        "Tableau 3 – Tonnage par année.",
        "Source: Harbour board, annual accounts.",
        "Keywords: dredging, tides, levies.",
        "Year\tTonnes\tLevy\n2021\t310\t12.5\n2022\t355\t14.0",
        "| Year | What the board did in it |\n| 2021 | It bought a second dredger |",
        "$$d = \\sum_i x_i / n$$",
        "```\nprint('The board meets on Monday.')\n```",
        "for (i = 0; i < n; i++) {\n    depth[i] = sound(i);\n}",
        "[4] A. Reyes and B. Okoro. Silt in small harbours. Coastal Notes, 2019.",
        "Reyes, A., Okoro, B. (2019). Silt in small harbours. Coastal Notes.",
        "Dredging the channel . . . . . . . . . 12",
        "- 12 -",
    ],
)
def test_what_is_not_prose_is_not_quoted(sentences, junk):
    assert sentences(f"{FIRST} {SECOND}\n\n{junk}\n\n{THIRD}") == PROSE


@pytest.mark.parametrize(
    "prose",
    [
        "Figure 2 shows the depth of the channel.",
        "Table 1.5 was laid for six.",
        "Sources close to the board deny it.",
        "Silt fell in the second year (mean = 3.1, p = 0.02).",
        "Depth fell (χ2 = 4.1, η2 = 0.2, β = −0.3) over the ten years.",
        "In 1890, the Institute of Pilots moved from Leith to Port Ellen.",
    ],
)
def test_prose_that_looks_like_junk_is_kept(sentences, prose):
    assert sentences(f"{prose}\n\n{FIRST}") == [prose, FIRST]


def test_a_pasted_paper_gives_only_its_prose(sentences):
    paper = (
        "Silt in Small Harbours\n\nAlma Reyes and Ben Okoro\n\n"
        "Department of Geography, University of the Isles, Port Ellen, Scotland.\n\n"
        f"Abstract. {FIRST}\n\nContents\n\nWhy dredge a harbour at all? 1\nMoney 2\n\n"
        f"1 Why dredge a harbour at all\n\n{SECOND}\n\n2 Money\n\n{THIRD}\n\nReferences\n\n"
        "Ben Okoro. 2019. How silt moves along a sheltered coast. Coastal Notes.\n\n"
        "Harbour Board. Annual accounts. Port Ellen, 2021.\n"
    )
    assert sentences(paper) == PROSE


def test_a_title_pages_notices_are_left_out(sentences):
    notices = (
        "This report is published under the Open Government Licence.\n\n"
        "It does not necessarily reflect the views of the board."
    )
    assert sentences(f"Silt in Small Harbours\n\n{notices}\n\n{FIRST}") == [FIRST]


def test_prose_after_a_reference_list_is_kept(sentences):
    text = f"{FIRST}\n\nReferences\n\nBen Okoro. 2019. Silt. Coastal Notes.\n\n{SECOND}\n\n{THIRD}"
    assert sentences(text) == PROSE


def test_prose_under_a_references_heading_is_kept(sentences):
    assert sentences(f"{FIRST}\n\nReferences\n\n{SECOND}") == [FIRST, SECOND]


def test_project_gutenbergs_header_and_licence_are_left_out(sentences):
    book = (
        "This eBook is for the use of anyone.\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK SILT ***\n\n{FIRST}\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK SILT ***\n\nYou may give copies away."
    )
    assert sentences(book) == [FIRST]


def test_a_sentence_cut_by_a_blank_line_is_whole(sentences):
    assert sentences(f"{FIRST} {SECOND.replace(' catch', chr(10) * 2 + 'catch')}") == PROSE[:2]


def test_halves_that_a_page_number_parts_are_not_quoted(read_file):
    cut = (
        "Pilots have asked for a deeper berth since the\n\n1\n\fnew ferry first came to the island."
    )
    document = read_file("paper.txt", f"{FIRST} {cut} {SECOND}\n\n{THIRD}\n\n2\n\f")
    assert [(s.page, s.text) for s in document.sentences] == [(1, FIRST), (2, SECOND), (2, THIRD)]


def test_bullets_that_state_something_are_kept(sentences):
    text = f"{FIRST}\n\n- Cargo rose by 12%\n- Dredgers\n- The levy stays as it is."
    assert sentences(text) == [FIRST, "Cargo rose by 12%", "The levy stays as it is."]


def test_an_item_is_quoted_without_its_tie_to_the_next(sentences):
    text = f"{FIRST}\n\n- The quay will be mended in May; and\n- The levy stays as it is."
    assert sentences(text) == [FIRST, "The quay will be mended in May", "The levy stays as it is."]


def test_items_that_finish_a_sentence_come_with_it(sentences):
    text = "The board agreed to:\n- dredge the channel;\n- mend the quay."
    assert sentences(f"{FIRST}\n\n{text}") == [FIRST, text.replace("\n", " ")]


@pytest.mark.parametrize("marker", ["", "- ", "1. "])
@pytest.mark.parametrize("stray", [[], ["That is all."]])
def test_a_text_that_is_all_list_keeps_its_entries(sentences, marker, stray):
    entries = ["Dredge the channel", "Mend the quay", "Paint the light", "Raise the levy"]
    assert sentences("\n".join([marker + entry for entry in entries] + stray)) == entries + stray


def test_a_short_turn_in_a_meeting_is_no_heading(read_file):
    document = read_file(
        "meeting.txt", "Ann: Shall we start?\n\nBo: Well I\n\nAnn: Go on.\n\nBo: Yes."
    )
    assert [s.section for s in document.sentences] == [None] * 4


@pytest.mark.parametrize(
    ("cut", "whole"),
    [("chan-\nnel", "channel"), ("well-\nknown", "well-known"), ("sea-\nwall", "sea-wall")],
)
def test_a_summary_rejoins_hyphenated_words(cut, whole):
    text = f"The board will mend the sea-wall and the {cut} berth before winter."
    assert extrait.summarize(text, sentences=1).text == text.replace(cut, whole)


@pytest.mark.parametrize("text", ["", " \n\n\t"])
def test_an_empty_text_has_no_sentences(sentences, text):
    assert sentences(text) == []
