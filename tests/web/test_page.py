"""What the page does by itself: its cards, its keys, and the browsers that it must live in."""

import pytest

from tests.web import page_types
from tests.web.browser import PATIENT, dealt, play_until, until_the_turn_of, wait_for

# As Chrome's Translate does, it swaps each text node for elements of its own.
_TRANSLATE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found) {
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
    }
}"""


def picked(phone):
    return phone.cards.evaluate_all(
        "cards => cards.flatMap((card, n) => (card.ariaPressed === 'true' ? [n] : []))"
    )


def test_the_pages_types_are_those_of_the_state():
    assert page_types.PATH.read_text("utf-8") == page_types.text(), "python -m tests.web.page_types"


@pytest.mark.long
def test_the_second_of_two_equal_cards_is_the_one_that_is_lifted_and_played(start, browser):
    url = start("party", "--decks", 2, "--hand-size", 52, *PATIENT).url
    ana, ben = dealt(browser, url, "Ana", "Ben")
    until_the_turn_of(ana, ben)
    hand = ana.hand
    twin = next(place for place in range(1, len(hand)) if hand[place] == hand[place - 1])
    ana.cards.nth(twin).tap()
    ana.see("Play one")
    assert picked(ana) == [twin]
    lifted = ana.page.locator("#layer .picked").element_handle()
    ana.tap("Play")
    ana.see("You say")
    assert lifted.evaluate("card => card.isConnected && card.querySelector('.back') !== null")


@pytest.mark.long
def test_a_translated_page_stays_current(start, browser):
    ana, ben = dealt(browser, start("party", *PATIENT).url, "Ana", "Ben")
    until_the_turn_of(ben, ana)
    held = len(ben.hand)
    ana.page.evaluate(_TRANSLATE)
    play_until(lambda: ben.shows("You say"), ben)
    ana.see(rf"«Ben»\s+{held - 1}\s")
    assert "«Your turn»" not in ana.text


@pytest.mark.long
def test_a_laptops_browser_has_the_terminals_keys(start, browser):
    url = start("party", "--rules", "cheat", *PATIENT).url
    ana = browser.join(url, "Ana", size=(1280, 720))
    ben = browser.join(url, "Ben")
    ana.see("Ben")
    ana.page.keyboard.press("Enter")
    until_the_turn_of(ben, ana)
    play_until(lambda: ana.may("Doubt"), ben)
    ana.page.keyboard.press(" ")
    ana.see("Your turn")
    ana.page.keyboard.press("Tab")
    wait_for(lambda: picked(ana), ana)
    ana.page.keyboard.press("Enter")
    ben.see("Ana says")


@pytest.mark.long
def test_back_closes_a_sheet_and_the_group_chats_text_stays_on_a_leavers_page(start, browser):
    url = start("party", "--max-plays", 2, *PATIENT).url
    ana, ben = dealt(browser, url, "Ana", "Ben")
    play_until(lambda: ana.is_at_the_results and ben.is_at_the_results, ana, ben)
    ana.tap("Menu", "Show everyone the podium")
    ben.see("For the group chat")
    ben.page.go_back()
    wait_for(lambda: not ben.shows("For the group chat"), ben)
    ben.tap("Menu", "Leave$", "Leave for good")
    ben.see("You have left")
    ben.tap("Copy")
    ben.see("Copied")
    assert ben.page.evaluate("getSelection().toString()").startswith("p2pdoubt. Tonight's podium")


@pytest.mark.long
def test_a_browser_that_cannot_run_the_page_is_told_what_to_do(start, browser):
    url = start("party").url
    for page in (url, url.replace("#", "tv#")):
        assert "update it" in browser.open(page, java_script_enabled=False).text
