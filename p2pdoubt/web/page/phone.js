// A seat's page: keeps the link and the latest state, and draws that once a frame.

import { icon } from "./cards.js";
import { button } from "./controls.js";
import { byId, h, patch } from "./dom.js";
import { askToJoin, doorway } from "./door.js";
import { game, moves } from "./game.js";
import { flyToTheFelt } from "./hand.js";
import { Link, post } from "./link.js";
import { lobbyOf, resultsOf } from "./lobby.js";
import { sheetOf, summaryOf } from "./sheets.js";
import { sound, wakeSound } from "./sound.js";
import { podiumOf } from "./standings.js";
import { recall, remember } from "./storage.js";

/** @import { Child, Intent, Local, Page, State } from "./types" */

const DOUBLE_TAP_MS = 400;
const SETTLING_MS = 300;
const RESUME_POLL_MS = 3000;
const SEAT_AWAITS_ITS_PAGE = 409;
const CUE_MS = 3500;
const TALK = "M4 3h16a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-9l-5 4v-4H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z";
const MENU = "M3 5h18v2.4H3zm0 5.8h18v2.4H3zm0 5.8h18V19H3z";

const root = byId("root");
/** @type {Local} */
const local = { sheet: "", picked: null, cue: "" };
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
 * @param {boolean} isClaim
 */
function enter(token, isClaim = false) {
  remember("token", token);
  waitingText = isClaim
    ? "Someone at the table must agree that the seat is yours…"
    : "Finding the table…";
  state = null;
  link = new Link(token, follow, (reason, text) => leave(token, reason, text));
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
  if (reason === "unknown") awaitResume(token);
  else if (recall("token") === token) remember("token", "");
  askToJoin(enter, reason === "gone" ? text : "");
}

/**
 * A laptop that has crashed knows the token again once its game is resumed.
 * @param {string} token
 */
function awaitResume(token) {
  setTimeout(async () => {
    const { status } = await post("/tap", { token, tab: "" });
    if (link) return;
    if (status === SEAT_AWAITS_ITS_PAGE) location.reload();
    else awaitResume(token);
  }, RESUME_POLL_MS);
}

/** @param {State | null} next */
function follow(next) {
  if (next) {
    if (next.taps >= (link?.taps ?? 0) || next.moment !== state?.moment) local.picked = null;
    if (state) react(state, next);
    state = next;
  }
  redraw();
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
  const problem = state && (await link?.send(intent, state.moment));
  if (problem) {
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
  const lost = !link.isUp && state && !state.closing;
  const warning =
    lost && h("p.lost", { role: "status" }, "The laptop cannot be reached. Trying again…");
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
  if (closing) {
    const again = h("button.gold", { onclick: () => link.end("left", "") }, "Join again");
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

function start() {
  // The laptop's own player arrives with a token, which must not stay where it could be copied.
  const given = location.hash.slice(1);
  if (given) history.replaceState(null, "", "/");
  const token = (/^(127\.|localhost)/.test(location.hostname) && given) || recall("token");
  if (token) enter(token);
  else askToJoin(enter);
}

addEventListener("keydown", (event) => event.key === "Escape" && local.sheet && open(""));
addEventListener("popstate", () => local.sheet && open(""));
addEventListener("hashchange", () => location.hash && location.reload());
start();
