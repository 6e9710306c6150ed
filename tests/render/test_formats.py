import lxml.html
import pytest
from markdown_it import MarkdownIt

HOSTILE = (
    "The <script>alert(1)</script> tag & the [link](javascript:x) stay *as* `typed` here.",
    "The <img src=x onerror=alert(1)> picture costs &amp; $5 or $6 for _each_ buyer.",
)


@pytest.fixture
def hostile(tmp_path):
    path = tmp_path / "<b>notes.txt"
    path.write_text(" ".join(HOSTILE))
    return path


def test_text_stays_text_in_html(run, hostile):
    page = lxml.html.fromstring(run("summarize", hostile, "-n", 2, "--format", "html").stdout)
    assert page.xpath("//script | //img | //b | //link | //*[@src]") == []
    assert tuple(mark.text for mark in page.xpath("//mark")) == HOSTILE


def test_html_links_each_sentence_to_its_highlight_in_the_whole_source(run, examples, article):
    done = run("summarize", examples / "harbour.txt", "-n", 5, "--format", "html")
    page = lxml.html.fromstring(done.stdout)
    links = page.xpath("//ol//a")
    assert len(links) == 5
    for link in links:
        assert page.get_element_by_id(link.get("href")[1:]).text == link.text.strip()
    shown = " ".join(part.text_content() for part in page.xpath("//article/*")[1:])
    assert shown.split() == article.split()


def test_text_stays_text_in_markdown(run, hostile):
    markdown = run("summarize", hostile, "-n", 2, "--format", "markdown").stdout
    items = lxml.html.fromstring(MarkdownIt().render(markdown))
    assert tuple(item.text for item in items) == HOSTILE


def test_markdown_gives_the_time_of_a_subtitle(run, tmp_path):
    path = tmp_path / "talk.srt"
    path.write_text("1\n01:02:05,000 --> 01:02:09,000\nSeeds keep best in a dry jar.\n")
    markdown = run("summarize", path, "--format", "markdown").stdout
    assert markdown == "- Seeds keep best in a dry jar. *(1:02:05)*\n"


def test_a_terminal_is_sent_no_control_codes(run):
    done = run("summarize", stdin="The café’s screen went \x1b[2Jblank at noon today.".encode())
    assert "blank" in done.stdout and "\x1b" not in done.stdout
