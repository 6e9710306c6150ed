import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from reading.pdfs import lines, pdf

import extrait
from extrait.reading.web import read_url

SENTENCE = "Le coût du dragage s’élève à 3 M€."
ANSWERS = {
    "/page.md": (200, {"Content-Type": "text/html"}, f"<b>{SENTENCE}</b>".encode()),
    "/raw.md": (200, {"Content-Type": "text/plain"}, f"**{SENTENCE}**".encode()),
    "/mac": (200, {"Content-Type": "text/plain; charset=macintosh"}, SENTENCE.encode("mac-roman")),
    "/get?id=1": (200, {"Content-Type": "application/octet-stream"}, pdf(lines(SENTENCE))),
    "/%C3%A9t%C3%A9": (302, {"Location": "/page.md"}, b""),
    "/huge": (200, {"Content-Length": "200000001"}, b""),
    "/cut": (200, {"Content-Length": "500"}, b"The quay is"),
    "/slow": (200, {}, b""),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        to_ftp = (302, {"Location": f"ftp://127.0.0.1:{self.server.server_port}/a.txt"}, b"")
        status, headers, body = (ANSWERS | {"/ftp": to_ftp}).get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        with suppress(ConnectionError):
            for _ in range(100 if self.path == "/slow" else 0):
                self.wfile.write(b"a")
                time.sleep(0.05)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site():
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("path", ["/page.md", "/raw.md", "/mac", "/get?id=1", "/été"])
def test_a_download_is_read_as_it_is_served(site, path):
    assert [(s.source, s.text) for s in read_url(site + path).sentences] == [
        (site + path, SENTENCE)
    ]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "answered 404"),
        ("/huge", "past the limit"),
        ("/cut", "cut short"),
        ("/ftp", "unknown url type: ftp"),
    ],
)
def test_a_failed_download_says_why(site, path, cause):
    with pytest.raises(extrait.InputError, match=f"{path}: .*{cause}"):
        read_url(site + path)


def test_the_time_out_covers_the_whole_download(site):
    with pytest.raises(extrait.InputError, match=r"timed out after 0\.2 s"):
        read_url(f"{site}/slow", timeout=0.2)


def test_only_http_is_fetched(tmp_path):
    with pytest.raises(extrait.InputError, match="not an http or https address"):
        read_url((tmp_path / "note.txt").as_uri())
