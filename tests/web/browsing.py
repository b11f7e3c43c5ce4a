"""Finding one's way about a page, in a browser."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(fight, who):
    return f"{fight.server.url}/enter#{fight.secrets[who]}"


def open_tool(page, title):
    page.locator("summary", has_text=title).click()
    return page.locator("details", has_text=title)


def paste_a_sheet(side, sheet):
    button(side, "Paste a sheet").click()
    expect(side.locator("textarea").last).to_be_focused()
    side.page.keyboard.insert_text(sheet)


def at_entry(page, number):
    look_for_news(page)
    expect(page.locator("#after")).to_have_value(str(number))


def look_for_news(page):
    """Coming back to a tab does so sooner than its next poll would."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def copied_by(button):
    """What pressing it hands to the clipboard, which not every browser lets a test read."""
    button.page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    button.click()
    return button.page.evaluate("window.copied")


def lose_the_next_answer(page):
    """The next form that is sent arrives, but the page is told that the connection failed."""
    page.evaluate("""() => document.addEventListener("htmx:beforeSend", function lose({ detail }) {
        if (detail.requestConfig.verb === "get") return;
        detail.xhr.onload = detail.xhr.onerror;
        document.removeEventListener("htmx:beforeSend", lose);
    })""")
