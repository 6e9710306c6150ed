from pathlib import Path

import pytest
from playwright.sync_api import expect

import extrait


@pytest.fixture
def page(browser, server):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, requests, errors = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(server.url)
    expect.set_options(timeout=30_000)
    yield page
    context.close()
    assert errors == []
    assert all(url.startswith(server.url) for url in requests)


def paste(page, text):
    page.keyboard.insert_text(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("mark[id]").first).to_be_attached()


def expect_summary(page, text, **options):
    summary = extrait.summarize(text, **options)
    expect(page.locator("mark[id]")).to_have_text([each.text for each in summary.sentences])
    return summary


def test_by_keyboard_from_pasting_to_copying(page, article):
    paste(page, article)
    count = len(expect_summary(page, article).sentences) + 1
    page.get_by_label("Length", exact=True).press("ArrowRight")
    expect_summary(page, article, sentences=count)
    page.get_by_label("Question").fill("fishing boats")
    expect_summary(page, article, sentences=count, query="fishing boats")
    page.get_by_label("Question").fill("")
    page.get_by_label("Model").select_option("lead")
    summary = expect_summary(page, article, sentences=count, model="lead")
    page.locator(".summary li a").last.press("Enter")
    expect(page.locator("mark[id]").last).to_be_focused()
    page.get_by_role("button", name="Copy").press("Enter")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").strip() == summary.text


def test_dropped_files_are_summarized_and_downloaded(page, report):
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "vallée.txt"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, report)
    summary = expect_summary(page, report)
    page.get_by_text("Download").click()
    with page.expect_download() as download:
        page.locator("#download [value=text]").click()
    assert Path(download.value.path()).read_text("utf-8").strip() == summary.text


def test_a_bad_file_gets_its_message(page):
    page.locator("#files").set_input_files(
        {"name": "cut.pdf", "mimeType": "", "buffer": b"%PDF-1.4"}
    )
    expect(page.get_by_role("alert")).to_contain_text("cut.pdf")


def test_markup_stays_text_on_a_dark_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme="dark")
    text = f"The tag <img src=x onerror=alert(1)> is quoted in the report on {'long' * 40} words."
    paste(page, text)
    expect(page.locator(".summary li")).to_have_text(text)
    assert page.locator("#result img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert int(red) < 64
