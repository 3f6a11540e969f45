// A game on a seat's page. Each move has a place of its own, and none of them ever moves.

import { back } from "./cards.js";
import { buttonsAt, suggested } from "./controls.js";
import { classes, h } from "./dom.js";
import { narrowTable, roundTable, ticker } from "./table.js";

/** @import { Banner, Felt, Hand, Page, Spot } from "./types" */

const wide = matchMedia("(min-width: 60em) and (min-height: 36em)");
const CARDS_FOR_MORE_ROOM = 12;
/** @type {Spot[]} */
const TOOLS = ["pick_true", "skip", "take_back", "popcorn"];
/** @type {Spot[]} */
const MOVES = ["doubt", "let_go", "play"];

/**
 * @param {Page} page
 * @param {Felt} felt
 */
export function game(page, felt) {
  const { hand, seats } = page.state;
  const isPlaying = seats.some((seat) => seat.me);
  // A player's banners take the place of their instruction. A watcher has room for both.
  const banners = isPlaying ? [] : page.state.banners;
  const parts = {
    below: ticker({ ...page.state, banners }, (banner) => suggested(page, banner.suggests)),
    choices: hand && rankChoices(page, hand),
  };
  const handShare = 1 + Math.floor((hand?.cards.length ?? 0) / CARDS_FOR_MORE_ROOM) / 6;
  return h(
    "main.game",
    {
      class: classes({ "my-turn": felt.my_turn, watching: !isPlaying }),
      vars: { "hand-share": handShare },
    },
    (wide.matches ? roundTable : narrowTable)(page.state, felt, parts),
    instruction(page, isPlaying),
    isPlaying && [
      h(".tools", null, TOOLS.map(slot(page))),
      hand ? handOf(page, hand) : rulesInBrief(page),
      h("footer.moves", null, MOVES.map(slot(page))),
    ],
  );
}

/**
 * The keys of the cards that are raised, with those that the laptop has yet to hear of.
 * @param {Page} page
 */
export function pickedKeys({ local, state }) {
  const cards = state.hand?.cards ?? [];
  return local.picked ?? cards.filter((card) => card.picked).map((card) => card.key);
}

/** @param {Page} page */
function slot(page) {
  return (/** @type {Spot} */ spot) => h(".slot", { key: spot }, buttonsAt(page, spot));
}

/**
 * A screen has one instruction, so a notice or a banner takes its place.
 * @param {Page} page
 * @param {boolean} isPlaying
 */
function instruction(page, isPlaying) {
  const { banners, instruction, tip } = page.state;
  const { notice } = page.local;
  if (isPlaying && banners.length && !notice) {
    const buttonFor = (/** @type {Banner} */ banner) =>
      suggested(page, banner.suggests) ?? buttonsAt(page, "beside");
    return h(".prompt", null, ticker(page.state, buttonFor));
  }
  const asksToGoOn = instruction.suggests?.do === "ask_to_go_on";
  return h(
    ".prompt",
    { class: classes({ tip: tip.text, notice }) },
    h("p", { role: "status" }, notice || tip.text || instruction.text),
    asksToGoOn ? suggested(page, instruction.suggests) : buttonsAt(page, "beside"),
  );
}

/**
 * @param {Page} page
 * @param {Hand} hand
 */
function rankChoices(page, hand) {
  if (!hand.choices.length || !pickedKeys(page).length) return null;
  const chips = hand.choices.map(({ rank, figure }) => {
    const onclick = () => page.act({ do: "claim", rank });
    const isChosen = rank === hand.claim;
    return h("button", { key: rank, role: "radio", "aria-checked": isChosen, onclick }, figure);
  });
  const group = { role: "radiogroup", "aria-label": "The rank that you claim", translate: "no" };
  return h(".choices", group, chips);
}

/**
 * The buttons are unseen. The layer draws the cards, and fits each button to its card.
 * @param {Page} page
 * @param {Hand} hand
 */
function handOf(page, hand) {
  if (hand.hidden) {
    const onclick = () => page.act({ do: "unhide" });
    const card = h("span.card", null, back());
    return h(".holding", null, h("button.hidden-hand", { onclick }, card, "Show my hand"));
  }
  const picked = pickedKeys(page);
  const buttons = hand.cards.map(({ key, name }) => {
    const isPicked = picked.includes(key);
    const onclick = () =>
      page.pick(isPicked ? picked.filter((other) => other !== key) : [...picked, key]);
    return h("button.held", { key, "aria-label": name, "aria-pressed": isPicked, onclick });
  });
  return h(".holding", null, h(".hand", { role: "group", "aria-label": "Your hand" }, buttons));
}

/** @param {Page} page */
function rulesInBrief({ state }) {
  return h(".holding", null, inBrief(state.in_brief));
}

/** @param {string[]} lines */
export function inBrief(lines) {
  return h(
    "ol.in-brief",
    null,
    lines.map((line) => h("li", null, line)),
  );
}
