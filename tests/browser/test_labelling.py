from playwright.sync_api import expect

from benchmarks.machine import wait_until
from webapp.labels.models import Label


def values():
    return list(Label.objects.values_list("field", "value"))


def test_the_queue_works_by_keyboard_with_bulk_labels_and_undo(town, page, sign_in):
    sign_in("Admins")
    page.goto("/admin/labels/label/queue/")
    cards = page.locator(".label-card")
    expect(cards.first).to_be_focused()
    page.keyboard.type("3a")
    expect(cards.nth(1)).to_be_focused()
    page.keyboard.type("xjxf")
    wait_until(lambda: values() == [("time", "future"), ("kind", "author"), ("kind", "fact"), ("kind", "fact")])
    page.keyboard.press("u")
    wait_until(lambda: len(values()) == 2)
    expect(cards.nth(1)).to_contain_text("Undone")


def test_a_wrong_label_is_fixed_in_place_with_one_key(town, page, sign_in):
    sign_in("Editors")
    page.goto("/search?q=courage")
    page.locator("#opinions").get_by_role("button", name="Relabel").click()
    expect(page.locator("dialog .label-card")).to_be_focused()
    page.keyboard.press("f")
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_have_text("0 opinions on courage")
