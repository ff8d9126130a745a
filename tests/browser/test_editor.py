from playwright.sync_api import expect


def test_an_editors_morning(town, page, sign_in):
    sign_in("Editors")
    page.get_by_role("link", name="Desk").click()
    for _ in range(3):
        page.get_by_role("button", name="Pin", exact=True).first.click()
    pins = page.locator(".pins li a")
    expect(pins).to_have_count(3)
    first, second, third = pins.all_inner_texts()

    page.locator(".pins li").last.drag_to(page.locator(".pins li").first, target_position={"x": 300, "y": 3})
    page.get_by_role("button", name=f"Move “{second}” up").focus()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save the order").click()
    expect(pins).to_have_text([third, second, first])

    pins.first.click()
    page.get_by_label("Title").fill("The morning’s lead")
    page.get_by_role("button", name="Retitle").click()
    page.get_by_role("link", name="Its stances").click()
    page.get_by_label("Name").first.fill("Think of the cost")
    page.get_by_role("button", name="Name it").first.click()

    page.goto("/")
    expect(page.locator("main")).not_to_contain_text("The morning’s lead")
    page.goto("/desk")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("link", name="See the front page").click()
    expect(page.locator(".card h2").first).to_have_text("The morning’s lead")
    page.goto("/desk")
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("button", name="Sign out").click()

    expect(page.locator(".card h2")).to_have_text(["The morning’s lead", second, first])
    page.get_by_role("link", name="The morning’s lead").click()
    expect(page.locator(".shares")).to_contain_text("Think of the cost")
