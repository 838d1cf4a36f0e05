"""Finding things on a page, and waiting for it."""

from contextlib import contextmanager

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row_of(page, name):
    return page.locator("li.row").filter(has=button(page, name))


@contextmanager
def changing(page, what="revision"):
    """What is done inside ends when the page has been drawn again for it."""
    root = page.locator("#page")
    before = root.get_attribute(f"data-{what}")
    yield
    expect(root).not_to_have_attribute(f"data-{what}", before)
    expect(page.locator("[aria-busy]")).to_have_count(0)


@contextmanager
def going(page):
    """What is done inside ends when another page is ready for use."""
    with page.expect_event("load"):
        yield


def typed(page, line):
    with changing(page):
        page.keyboard.type(f"{line}\n")
