from openpyxl import Workbook
from playwright.sync_api import expect

from tests.helpers import rss
from webapp.fetching.work import work_once
from webapp.jobs.queues import IMPORTS


def work_until_done():
    while work_once() or IMPORTS.step():
        pass


def test_add_a_feed_and_upload_a_spreadsheet(page, sign_in, site, tmp_path):
    site.pages["/feed"] = rss({"title": "Ferries", "description": "The ferry plan is a disgrace."})
    site.pages["/"] = "<h1>Harbour Voice</h1>"
    sign_in("Editors")
    page.get_by_role("link", name="Sources").click()
    page.get_by_label("A site or feed").fill(site.url)
    page.get_by_role("button", name="Follow it").click()
    expect(page.get_by_text("Now following 1 new feed")).to_be_visible()

    book = Workbook()
    for row in (["Who", "Verdict"], ["Ann Lee", "The ferry is a wonderful idea."]):
        book.active.append(row)
    book.save(tmp_path / "survey.xlsx")
    page.get_by_role("link", name="Files").click()
    page.get_by_label("A file").set_input_files(tmp_path / "survey.xlsx")
    page.get_by_role("button", name="Upload and preview").click()
    page.locator("select[name=text]").select_option("Verdict")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("It is being stored")).to_be_visible()
    work_until_done()
    expect(page.get_by_text("1 of 1 article can be searched")).to_be_visible()

    page.goto("/search?q=ferry")
    expect(page.locator("h1")).to_have_text("2 opinions on ferry")
    expect(page.locator(".stance")).to_have_count(2)
