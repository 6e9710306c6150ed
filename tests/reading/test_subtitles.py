import pytest

SRT = """1
00:00:01,000 --> 00:00:02,000
(gulls crying)

2
00:00:02,500 --> 00:00:04,000
- <i>The board will dredge</i>
the north

3
00:00:04,000 --> 00:00:06,000
channel. [door shuts]

4
01:00:06,250 --> 01:00:08,000
Salt &amp; silt do harm.
"""
VTT = """WEBVTT

NOTE This was checked by the clerk.

opening
00:02.500 --> 00:04.000 align:start
<v Ann>The board will dredge the north

00:04.000 --> 00:06.000
<v Ann>channel.

01:00:06.250 --> 01:00:08.000
<v Bo>Salt &amp; silt do harm.
"""
SBV = """0:00:02.500,0:00:06.000
The board will dredge[br]the north channel.

1:00:06.250,1:00:08.000
Salt & silt do harm.
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("talk.srt", SRT),
        ("talk.srt", SRT.replace("\n", "\r\n")),
        ("talk.srt", SRT.replace("\n\n", "\n")),
        ("talk.srt", SRT.replace("the north", "\nthe north")),
        ("talk.vtt", VTT.replace("\n01:00:06", "\nNOTE A long\npause.\n\n01:00:06")),
        ("talk.vtt", VTT),
        ("talk.sbv", SBV),
        ("talk.srt", SBV),
        ("talk", SRT),
        ("talk", VTT),
        ("talk", SBV),
    ],
    ids=range(11),
)
def test_sentences_cross_cues_and_carry_their_time(read_file, name, text):
    assert [(s.time, s.text) for s in read_file(name, text).sentences] == [
        (2.5, "The board will dredge the north channel."),
        (3606.25, "Salt & silt do harm."),
    ]


def test_rolling_captions_say_each_line_once(sentences_of):
    text = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \nso the<00:01.500><c> board</c>\n\n"
        "00:02.000 --> 00:03.000\nso the board\nwill dredge\n\n"
        "00:09.000 --> 00:10.000\nnext the levy\n"
    )
    assert sentences_of("talk.vtt", text) == ["so the board will dredge", "next the levy"]


def test_an_interrupted_sentence_is_made_whole(sentences_of):
    text = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>The board will\n\n"
        "00:01.500 --> 00:02.000\n<v Bo>Go on.\n\n00:02.000 --> 00:03.000\n<v Ann>dredge it.\n"
    )
    assert sentences_of("talk.vtt", text) == ["The board will dredge it.", "Go on."]
