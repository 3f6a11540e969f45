// A seat's page: keeps the link and the latest state, and draws that once a frame.

import { icon } from "./cards.js";
import { button } from "./controls.js";
import { byId, h, patch } from "./dom.js";
import { askToJoin, doorway } from "./door.js";
import { readAddress } from "./entry.js";
import { game, moves } from "./game.js";
import { flyToTheFelt } from "./hand.js";
import { Link } from "./link.js";
import { lobbyOf, resultsOf, seatWords } from "./lobby.js";
import { askOnce } from "./sealing.js";
import { sheetOf, summaryOf } from "./sheets.js";
import { sound, wakeSound } from "./sound.js";
import { podiumOf } from "./standings.js";
import { recall, remember } from "./storage.js";

/** @import { Child, Intent, Local, Page, State } from "./types" */

const DOUBLE_TAP_MS = 400;
const SETTLING_MS = 300;
const RESUME_POLL_MS = 3000;
const CUE_MS = 3500;
const TALK = "M4 3h16a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-9l-5 4v-4H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z";
const MENU = "M3 5h18v2.4H3zm0 5.8h18v2.4H3zm0 5.8h18V19H3z";

const root = byId("root");
/** @type {Local} */
const local = { sheet: "", picked: null, cue: "", isHeard: true };
/** @type {State | null} */
let state = null;
/** @type {Link | null} */
let link = null;
let waitingText = "";
let lastTap = { what: "", at: 0 };
let layout = "";
let frame = 0;
let cueTimer = 0;

/**
 * @param {string} token
 * @param {boolean} mustWait for the next deal
 */
function enter(token, mustWait = recall("claim") === token) {
  remember("token", token);
  remember("claim", mustWait ? token : "");
  waitingText = mustWait
    ? "You will have your seat and score from the next deal. Keep this page open."
    : "Finding the table…";
  state = null;
  const entry = () => ({ ask: "attach", token });
  link = new Link(entry, follow, (reason, reply) => leave(token, reason, reply.problem ?? ""));
  redraw();
}

/**
 * @param {string} token
 * @param {string} reason
 * @param {string} text
 */
function leave(token, reason, text) {
  link = null;
  if (reason === "moved") {
    const again = h(
      "button.gold",
      { onclick: () => enter(recall("token") || token) },
      "Use this tab",
    );
    patch(root, doorway(h("p", { role: "status" }, "Your seat is open in a newer tab."), again));
    return;
  }
  if (reason === "refused") awaitResume(token);
  else if (recall("token") === token) remember("token", "");
  askToJoin(enter, reason === "gone" ? text : "");
}

/**
 * A laptop that has crashed knows the token again once its game is resumed.
 * @param {string} token
 */
function awaitResume(token) {
  setTimeout(async () => {
    const { status } = await askOnce({ ask: "attach", token, tab: "look" });
    if (link) return;
    if (status === 200) location.reload();
    else awaitResume(token);
  }, RESUME_POLL_MS);
}

/** @param {State | null} next */
function follow(next) {
  const before = state;
  const wasHeard = local.isHeard;
  local.isHeard = link?.isHeard ?? true;
  if (next) {
    if (local.isHeard || next.moment !== before?.moment) local.picked = null;
    if (before) react(before, next);
    if (next.seat_words !== before?.seat_words) remember("words", next.seat_words);
    state = next;
  }
  // Most events only answer a beat, and a phone's battery is better spent than on drawing those.
  const isSame = before && next && contentOf(before) === contentOf(next);
  if (!isSame || wasHeard !== local.isHeard || root.querySelector(".lost")) redraw();
}

/** @param {State} state */
function contentOf(state) {
  return JSON.stringify({ ...state, taps: 0, log: state.log.length });
}

/**
 * What follows from a change, as against from how things stand.
 * @param {State} before
 * @param {State} next
 */
function react(before, next) {
  const claim = next.felt?.claim;
  if (claim && claim.play !== before.felt?.claim?.play && next.seats[claim.seat].me) flyToTheFelt();
  const isTyping = /** @type {HTMLInputElement | null} */ (byId("saying"))?.value;
  if (next.scene !== before.scene && !isTyping) local.sheet = "";
  if (next.scene === "results") remember("coached", "yes");
  const me = next.scene !== before.scene && before.lobby?.seats.find((seat) => seat.me);
  if (me) remember("name", me.name); // which may have had to change
  if (next.notice.number !== before.notice.number || !next.notice.text !== !before.notice.text) {
    local.cue = next.notice.text;
  }
  if (next.attention.rings > before.attention.rings) sound("turn");
  if (next.attention.title !== before.attention.title) {
    byId("urgent").textContent = next.attention.title;
    if (next.attention.title === "Your turn" && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(80);
  }
  const told = next.logged > before.logged ? next.log.slice(before.logged - next.logged) : [];
  if (told.length) byId("told").textContent = told.map((line) => line.text).join(" ");
}

/** @param {Intent} intent */
async function send(intent) {
  local.isHeard = false;
  const problem = state && (await link?.send(intent, state.moment));
  if (problem) {
    local.isHeard = true;
    local.picked = null;
    cue(problem);
  }
}

/** @param {Intent} intent */
function act(intent) {
  const tap = { what: JSON.stringify(intent), at: performance.now() };
  if (tap.what === lastTap.what && tap.at < lastTap.at + DOUBLE_TAP_MS) return;
  lastTap = tap;
  if (intent.name === "bell") wakeSound();
  send(intent);
}

/** @param {number[]} places */
function pick(places) {
  const cards = state?.hand?.cards ?? [];
  local.picked = places;
  send({ do: "pick", cards: places.map((place) => cards[place].card) });
  redraw();
}

/** @param {Local["sheet"]} sheet */
function open(sheet) {
  // No countdown runs while the host changes the table.
  const editing = sheet === "table" ? "edit" : local.sheet === "table" ? "edited" : "touch";
  send({ do: state?.lobby?.hosting ? editing : "touch" });
  if (sheet && !history.state) history.pushState("sheet", ""); // so that Back closes it
  local.sheet = sheet;
  redraw();
}

/** @param {string} text */
function cue(text) {
  local.cue = text;
  clearTimeout(cueTimer);
  if (text) cueTimer = setTimeout(() => cue(""), CUE_MS);
  redraw();
}

function redraw() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    if (link) draw(link);
  });
}

/** @param {Link} link */
function draw(link) {
  document.title = state?.attention.title || state?.game || "I Doubt It";
  const warning =
    !link.isUp &&
    !state?.closing &&
    link.attempts > 1 &&
    h(
      ".lost",
      { role: "status" },
      h("p", null, "The laptop cannot be reached. Trying again…"),
      seatWords(recall("words")),
    );
  patch(
    root,
    state
      ? scene({ state, local, act, pick, open, cue }, link)
      : doorway(h("p", { role: "status" }, waitingText)),
    warning,
  );
  settle();
}

/** For a moment after the page changes, a tap was meant for what was there before. */
function settle() {
  const sheet = /** @type {HTMLElement | null} */ (root.querySelector(".sheet"));
  const now = `${state?.scene} ${sheet?.getAttribute("aria-label")} ${state?.question?.number}`;
  if (now === layout) return;
  layout = now;
  sheet?.focus({ preventScroll: true });
  root.classList.add("settling");
  setTimeout(() => layout === now && root.classList.remove("settling"), SETTLING_MS);
}

/**
 * @param {Page} page
 * @param {Link} link
 * @returns {Child}
 */
function scene(page, link) {
  const { closing, felt, lobby, results, podium, scene } = page.state;
  if (closing?.awaits_the_laptop) {
    return doorway(h("p", { role: "status" }, closing.problem), seatWords(page.state.seat_words));
  }
  if (closing) {
    const again = h("button.gold", { onclick: () => link.end("left") }, "Join again");
    const farewell = [
      h("p", { role: "status" }, closing.problem ?? "You have left the table."),
      again,
    ];
    if (!podium) return doorway(results && h("h2", null, results.headline), farewell);
    return h(
      "main.scroll.farewell",
      null,
      results && !podium.crowned && h("h2.headline", null, results.headline),
      podiumOf(podium),
      summaryOf(podium),
      farewell,
    );
  }
  if (scene === "leaving") return doorway(h("p", { role: "status" }, "Leaving the table…"));
  const [main, footer] = felt
    ? [game(page, felt, banners(page)), moves(page)]
    : results
      ? resultsOf(page, results)
      : lobby
        ? lobbyOf(page, lobby)
        : [doorway(h("p", { role: "status" }, "Finding the table…"))];
  const toast = local.cue && h("p.cue", { role: "status" }, local.cue);
  return h(
    ".page",
    { class: scene },
    header(page),
    h(".body", null, main, !felt && banners(page), sheetOf(page), toast),
    footer,
  );
}

/** @param {Page} page */
function header({ state }) {
  return h(
    "header.top",
    null,
    h(
      "h1",
      null,
      state.game,
      h("small", null, (state.felt ? state.facts : [state.table, ...state.facts]).join(" · ")),
    ),
    h(
      "button.step",
      { key: "talk", "aria-label": "Talk", onclick: () => open("talk") },
      icon("svg", TALK),
    ),
    h(
      "button.step",
      { key: "menu", "aria-label": "Menu", onclick: () => open("menu") },
      icon("svg", MENU),
    ),
  );
}

/** @param {Page} page */
function banners(page) {
  const { banners, news, felt } = page.state;
  const rows = banners.map(({ topic, text, do: name }) =>
    h("p.banner", { key: topic }, h("span", null, text), name && button(page, name, "small")),
  );
  return h(".banners", null, rows, !felt && news && h("p.banner.news", null, news));
}

async function start() {
  // Whoever adds /tv to an address that ends in the code means the big screen.
  const [, code] = location.hash.match(/^#(\w{6})\/?tv$/i) ?? [];
  if (code) return location.replace(`/tv#${code}`);
  const problem = await readAddress("token");
  if (recall("token")) enter(recall("token"));
  else askToJoin(enter, problem);
}

addEventListener("keydown", (event) => event.key === "Escape" && local.sheet && open(""));
addEventListener("popstate", () => local.sheet && open(""));
start();
