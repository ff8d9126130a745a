import re

from playwright.sync_api import expect


def test_search_read_narrow_and_go_back(town, page):
    page.goto("/")
    page.get_by_label("Subject", exact=True).fill("congestion charge")
    page.keyboard.press("Enter")
    expect(page.locator(".side.for .stance").first).to_be_visible()
    whole = page.locator("h1").inner_text()

    headline = page.locator(".side.against .stance blockquote").first.inner_text()
    page.locator(".side.against .size").first.click()
    expect(page.locator("#opinions blockquote").first).to_have_text(headline)
    page.get_by_role("link", name="In context").first.click()
    expect(page.locator("mark:target")).to_have_text(headline)
    expect(page.locator("mark:target")).to_be_in_viewport()
    page.go_back()
    page.go_back()

    for chips, facet in enumerate(("story", "concept", "sentiment", "time"), 1):
        page.locator(f"[data-facet={facet}] a").first.click()
        expect(page.locator(".heading .chips a")).to_have_count(chips)
    for chips in (3, 2, 1, 0):
        page.locator(".heading .chips a").last.click()
        expect(page.locator(".heading .chips a")).to_have_count(chips)
    expect(page.locator("h1")).to_have_text(whole)


def test_dragging_the_timeline_narrows_the_dates(town, page):
    page.goto("/search?q=congestion")
    box = page.locator(".timeline .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 30)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.62, box["y"] + 35, steps=8)
    page.mouse.up()
    expect(page).to_have_url(re.compile("since=2025-03-10&until=2025-03-11"))


def test_a_quotation_is_copied_with_its_citation_and_collected(town, page):
    page.goto("/search?q=courage")
    page.locator("#opinions").get_by_role("button", name="Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(
        "Mayor Odalys Brandvold deserves credit for her courage.\n— Lucasta Fennimore, “The congestion"
    )
    page.locator("#opinions").get_by_role("button", name="Collect").click()
    page.get_by_role("link", name="Briefing (1)").click()
    expect(page.locator("blockquote")).to_contain_text("deserves credit")


def test_the_map_leads_to_an_opinion_and_a_phone_needs_no_sideways_scrolling(town, page):
    page.set_viewport_size({"width": 375, "height": 700})
    for address in ("/", "/search?q=congestion", "/debate?q=congestion"):
        page.goto(address)
        expect(page.locator(".stances.waiting")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator(".chart.map").scroll_into_view_if_needed()
    page.locator(".chart.map .point").first.click(force=True)
    expect(page.locator("mark:target")).to_be_visible()
