from playwright.sync_api import expect

from tests.helpers import REVIEWS


def test_a_traveller_goes_from_a_wish_through_the_graph_to_the_evidence(ingest, page):
    ingest(REVIEWS)
    page.goto("/reviews")
    page.get_by_label("What you want").fill("friendly staff, good breakfast")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="The Lantern Inn").click()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#graph table")).to_contain_text("Noise: complaints")
    page.locator(".chart.graph").scroll_into_view_if_needed()
    page.locator(".chart.graph .trace:nth-last-child(2) .point").first.click(force=True)
    expect(page.locator("mark.opinion").first).to_be_visible()
    page.get_by_role("link", name="In context").first.click()
    expect(page.locator(".text :target")).to_be_visible()
