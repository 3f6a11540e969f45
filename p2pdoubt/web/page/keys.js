// The terminal's keys, for whoever plays in a laptop's browser.

import { pickedKeys } from "./game.js";
import { closeSheet } from "./sheets.js";

/** @import { Intent, Local, Page } from "./types" */

/** Each key means the first of its intents that is on offer. @type {Record<string, string[]>} */
const ACTIONS = {
  enter: ["play", "rematch", "deal"],
  d: ["doubt"],
  " ": ["let_go", "skip_show", "reel"],
  s: ["skip", "sit_out"],
  p: ["go_on", "skip", "pause"],
  r: ["rematch", "resign"],
  h: ["hide", "unhide"],
  b: ["take_seat"],
  e: ["advise"],
  o: ["open_cards"],
  x: ["ask_to_go_on"],
  "!": ["popcorn"],
};
/** @type {Record<string, Local["sheet"]>} */
const SHEETS = { "/": "talk", m: "menu", l: "log", i: "track", "?": "rules" };
/** @type {Record<string, string>} */
const FIGURES = { 0: "10", 1: "10", t: "10" };

/**
 * @param {Page} page
 * @param {KeyboardEvent} event
 */
export function press(page, event) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLElement} */ (event.target);
  const isCovered = document.querySelector(".sheet") !== null;
  if (key === "escape" && isCovered) return closeSheet(page);
  if (isCovered || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // A control that the keyboard has reached keeps its own keys.
  const isOnAControl = target.matches("button, summary") && !target.matches(":hover");
  if (target.matches("input") || (isOnAControl && ["enter", " ", "tab"].includes(key))) return;
  if (obey(page, key)) event.preventDefault();
}

/**
 * @param {Page} page
 * @param {string} key
 * @returns {boolean} whether it meant anything
 */
function obey(page, key) {
  if (SHEETS[key]) {
    page.open(SHEETS[key]);
    return true;
  }
  for (const kind of ACTIONS[key] ?? []) {
    const action = page.state.actions.find((each) => each.intent.do === kind);
    if (action) return act(page, action.intent);
  }
  return page.state.hand !== null && pickWith(page, key);
}

/**
 * @param {Page} page
 * @param {string} key
 */
function pickWith(page, key) {
  const { actions, hand } = page.state;
  const picked = pickedKeys(page);
  if (key === "backspace" && actions.some((each) => each.spot === "take_back")) {
    return act(page, { do: "take_back" });
  }
  if (key === "backspace" || key === "escape") {
    page.pick(key === "escape" ? [] : picked.slice(0, -1));
    return true;
  }
  if (key === "tab")
    return Boolean(hand?.may_play) && !picked.length && act(page, { do: "pick_true" });
  const figure = FIGURES[key] ?? key.toUpperCase();
  const choice = hand?.naming && hand.choices.find((each) => each.figure === figure);
  if (choice) return act(page, { do: "claim", rank: choice.rank });
  const card = hand?.cards.find((each) => each.rank === figure && !picked.includes(each.key));
  if (card) page.pick([...picked, card.key]);
  return Boolean(card);
}

/**
 * @param {Page} page
 * @param {Intent} intent
 */
function act(page, intent) {
  page.act(intent);
  return true;
}
