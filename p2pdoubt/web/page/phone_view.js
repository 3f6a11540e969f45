// Draws a seat's page from one state.

import { icon } from "./cards.js";
import { buttonsAt, suggested } from "./controls.js";
import { dealCards } from "./dealer.js";
import { byId, h, oneLineForm, patch } from "./dom.js";
import { doorway } from "./door.js";
import { smiley } from "./faces.js";
import { game, pickedKeys } from "./game.js";
import { lobbyOf, seatWords, wayOn } from "./lobby.js";
import { podiumOf, summaryOf } from "./podium.js";
import { figuresOf, placesOf, showOf, storyOf } from "./results.js";
import { sheetOf } from "./sheets.js";
import { ticker } from "./table.js";

/** @import { Child, Closing, Cue, Home, Page, Results } from "./types" */

const TALK = "M4 3h16a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-9l-5 4v-4H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z";
const MENU = "M3 5h18v2.4H3zm0 5.8h18v2.4H3zm0 5.8h18V19H3z";

/**
 * @param {Page} page
 * @param {Cue[]} cues those that are new
 * @param {Child} [warning]
 */
export function drawSeat(page, cues, warning) {
  patch(byId("root"), warning, scene(page));
  dealCards(page.state, cues, pickedKeys(page));
}

/** @param {string} text */
export function waiting(text) {
  return doorway(h("p", { role: "status" }, text));
}

/**
 * @param {Page} page
 * @returns {Child}
 */
function scene(page) {
  const { closing, felt, home, lobby, results, scene } = page.state;
  if (home) return homeOf(page, home);
  if (closing) return farewell(page, closing);
  if (scene === "leaving") return waiting("Leaving the table…");
  if (felt) return framed(page, game(page, felt));
  if (results) return framed(page, resultsOf(page, results));
  if (lobby) return framed(page, lobbyOf(page, lobby));
  return framed(page, waiting("Finding the table…"));
}

/**
 * @param {Page} page
 * @param {Child} content
 */
function framed(page, content) {
  const { state } = page;
  const isQuiet = state.felt || (state.show && !state.banners.length);
  const news = !isQuiet && ticker(state, (banner) => suggested(page, banner.suggests));
  return h(".page", { class: state.scene }, header(page), news, content, sheetOf(page));
}

/** @param {Page} page */
function header(page) {
  const { facts, game, table } = page.state;
  const about = facts.join(" · ") || table;
  /** @type {(sheet: "talk" | "menu", label: string, path: string) => Child} */
  const opener = (sheet, label, path) => {
    const props = { key: sheet, "aria-label": label, onclick: () => page.open(sheet) };
    return h("button.step", props, icon("svg", path));
  };
  return h(
    "header.top",
    null,
    h("h1", null, h("span", { translate: "no" }, game), h("small", null, about)),
    h(".reactions", null, reactions(page)),
    opener("talk", "Talk", TALK),
    opener("menu", "Menu", MENU),
  );
}

/** @param {Page} page */
function reactions(page) {
  return page.state.reactions.map(({ text, name, mood }) => {
    const onclick = () => page.act({ do: "say", text });
    return h("button.reaction", { key: name, "aria-label": name, onclick }, smiley(mood));
  });
}

/**
 * @param {Page} page
 * @param {Results} results
 */
function resultsOf(page, results) {
  const { lobby, seats, show, tip } = page.state;
  const arrange = lobby && h("button", { onclick: () => page.open("table") }, "Seats and rules");
  const more = h(".more", null, buttonsAt(page, "more"), !show && arrange);
  const content = show
    ? h("main.showing", null, showOf(show, results, seats), more)
    : h(
        "main.scroll",
        { key: "results" },
        h("h2.headline", { vars: { letters: results.headline.length } }, results.headline),
        placesOf(results, seats),
        more,
        storyOf(results),
        results.places.length > 0 && figuresOf(results, seats),
      );
  return [content, wayOn(page, tip.text || results.status)];
}

/**
 * @param {Page} page
 * @param {Closing} closing
 */
function farewell(page, { awaits_the_laptop, may_join_again, problem }) {
  const { podium, results, seat_words } = page.state;
  const lastWords = [
    h("p", { role: "status" }, problem ?? "You have left the table."),
    awaits_the_laptop && seatWords(seat_words),
    may_join_again && h("button.gold", { onclick: page.joinAgain }, "Join again"),
  ];
  if (!podium) return doorway(results && h("h2", null, results.headline), lastWords);
  return h(
    "main.scroll.farewell",
    null,
    lastWords,
    results && !podium.crowned && h("h2", null, results.headline),
    podiumOf(podium),
    summaryOf(podium),
  );
}

/**
 * @param {Page} page
 * @param {Home} home
 */
function homeOf(page, { name, ways, notes }) {
  const problem = h("p.problem", { role: "alert" }, page.local.notice);
  if (!name) {
    const named = (/** @type {string} */ value) => page.act({ do: "set", row: "name", value });
    const form = oneLineForm({ id: "name", maxlength: 200 }, "Go on", named);
    return doorway(h("label", { for: "name" }, "Your name"), form, problem);
  }
  const buttons = ways.map(({ name: way, label, detail }, place) => {
    const props = { key: way, class: place ? "" : "gold" };
    const onclick = () => page.act({ do: "choose", way });
    return h("button.way", { ...props, onclick }, label, h("small", null, detail));
  });
  const { podium } = page.state;
  const lines = notes.map((note) => h("p.dim", null, note));
  return doorway(buttons, problem, lines, podium && summaryOf(podium));
}
