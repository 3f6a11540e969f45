// A seat's page: keeps the link and the latest state, and draws that once a frame.
//
// Read this file first. `link.js` brings each state from the laptop, `phone_view.js` describes the
// page for it, and `dom.js` changes the page to match. `dealer.js` then lays the cards over that,
// in `layer.js`. The page decides nothing about the game: it sends back the intent that the state
// gives for each button. The big screen does the same from `tv.js`.

import { CueReader, dealCards } from "./dealer.js";
import { byId, h, patch } from "./dom.js";
import { askToJoin, doorway } from "./door.js";
import { readAddress } from "./entry.js";
import { press } from "./keys.js";
import { Link } from "./link.js";
import { seatWords } from "./lobby.js";
import { drawSeat, waiting } from "./phone_view.js";
import { askOnce } from "./sealing.js";
import { closeSheet } from "./sheets.js";
import { soundCues, wakeSoundOnAnyTap } from "./sound.js";
import { recall, remember } from "./storage.js";

/** @import { Cue, Intent, Local, Page, State } from "./types" */

const DOUBLE_TAP_MS = 400;
const SETTLING_MS = 300;
const RESUME_POLL_MS = 3000;
const NOTICE_MS = 3500;
const BUZZ_MS = 80;

const root = byId("root");
/** @type {Local} */
const local = { sheet: "", picked: null, pending: "", notice: "", isHeard: true };
const cueReader = new CueReader();
/** @type {Cue[]} */
let undrawnCues = [];
/** @type {State | null} */
let state = null;
/** @type {Link | null} */
let link = null;
let waitingText = "";
let lastTap = { what: "", at: 0 };
let layout = "";
let frame = 0;
let noticeTimer = 0;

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
  dealCards(null, []);
  // Whoever has left keeps the podium, and its text for the group chat, until they choose to go on.
  if (state?.closing?.may_join_again && reason !== "left") return;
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
  if (local.isHeard) local.pending = "";
  if (next) {
    if (local.isHeard || next.moment !== before?.moment) local.picked = null;
    if (before) react(before, next);
    if (next.seat_words !== before?.seat_words) remember("words", next.seat_words);
    followCues(next, next.attention.rings > (before?.attention.rings ?? next.attention.rings));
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
 * @param {State} next
 * @param {boolean} rings
 */
function followCues(next, rings) {
  const cues = cueReader.read(next);
  undrawnCues.push(...cues);
  if (next.attention.has_sound) soundCues(cues, rings);
  const isMyTurn = cues.some((cue) => cue.what === "your_turn");
  if (isMyTurn && "vibrate" in navigator && lastTap.at) navigator.vibrate(BUZZ_MS);
}

/**
 * What follows from a change, as against from how things stand.
 * @param {State} before
 * @param {State} next
 */
function react(before, next) {
  const isTyping = /** @type {HTMLInputElement | null} */ (byId("saying"))?.value;
  if (next.scene !== before.scene && !isTyping) local.sheet = "";
  if (next.scene === "results") remember("coached", "yes");
  const me = next.scene !== before.scene && before.lobby?.seats.find((seat) => seat.me);
  if (me) remember("name", me.name); // It may have had to change.
  // Whatever the page itself had to say is stale once the table has moved on.
  const hasNews = next.moment !== before.moment || next.notice.number !== before.notice.number;
  if (hasNews || next.notice.text !== before.notice.text) local.notice = next.notice.text;
  if (next.attention.title !== before.attention.title) {
    byId("urgent").textContent = next.attention.title;
  }
  const told = next.logged > before.logged ? next.log.slice(before.logged - next.logged) : [];
  if (told.length) byId("told").textContent = told.map((line) => line.text).join(" ");
}

/** @param {Intent} intent */
async function send(intent) {
  const moment = state?.moment ?? 0;
  local.isHeard = false;
  local.pending = intent.do;
  local.notice = ""; // It was about an earlier tap.
  redraw();
  const problem = await link?.send(intent, moment);
  if (!problem) return;
  Object.assign(local, { isHeard: true, picked: null, pending: "" });
  explain(state?.moment === moment ? problem : "");
}

/** @param {Intent} intent */
function act(intent) {
  const tap = { what: JSON.stringify(intent), at: performance.now() };
  if (tap.what === lastTap.what && tap.at < lastTap.at + DOUBLE_TAP_MS) return;
  lastTap = tap;
  send(intent);
}

/** @param {number[]} keys */
function pick(keys) {
  local.picked = keys;
  send({ do: "pick", keys });
}

/** @param {Local["sheet"]} sheet */
function open(sheet) {
  // No countdown runs while the host changes the table.
  const isEditing = sheet === "table";
  const isHostsChange = state?.lobby?.hosting && (isEditing || local.sheet === "table");
  local.sheet = sheet;
  if (isHostsChange) send({ do: isEditing ? "edit" : "edited" });
  else send({ do: "touch" });
}

/** @param {string} text */
function explain(text) {
  local.notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => explain(""), NOTICE_MS);
  redraw();
}

function joinAgain() {
  if (link) link.end("left");
  else leave(recall("token"), "left", "");
}

/** @returns {Page | null} */
function page() {
  return state && { state, local, act, pick, open, explain, joinAgain };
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
  const isLost = !link.isUp && !state?.closing && link.attempts > 1;
  const trouble = h("p", null, "The laptop cannot be reached. Trying again…");
  const warning = isLost && h(".lost", { role: "status" }, trouble, seatWords(recall("words")));
  const shown = page();
  if (shown) drawSeat(shown, undrawnCues, warning);
  else patch(root, warning, waiting(waitingText));
  undrawnCues = [];
  settle();
}

/** For a moment after the page changes, a tap was meant for what was there before. */
function settle() {
  const sheet = /** @type {HTMLElement | null} */ (root.querySelector(".sheet"));
  const now = `${state?.scene} ${sheet?.getAttribute("aria-label")} ${state?.question?.number}`;
  if (now === layout) return;
  layout = now;
  sheet?.focus({ preventScroll: true });
  if (sheet && !history.state) history.pushState("sheet", ""); // Back then closes it.
  root.classList.add("settling");
  setTimeout(() => layout === now && root.classList.remove("settling"), SETTLING_MS);
}

async function start() {
  // Whoever adds /tv to an address that ends in the code means the big screen.
  const [, code] = location.hash.match(/^#(\w{6})\/?tv$/i) ?? [];
  if (code) return location.replace(`/tv#${code}`);
  const problem = await readAddress("token");
  if (recall("token")) enter(recall("token"));
  else askToJoin(enter, problem);
}

/**
 * @template Happening
 * @param {(page: Page, event: Happening) => void} handle
 */
function onThePage(handle) {
  return (/** @type {Happening} */ event) => {
    const shown = page();
    if (shown && link) handle(shown, event);
  };
}

addEventListener("keydown", onThePage(press));
addEventListener("popstate", onThePage(closeSheet));
addEventListener("resize", redraw);
document.fonts.addEventListener("loadingdone", redraw);
// Without a listener for touches, iOS never shows a button as pressed.
document.addEventListener("touchstart", () => {}, { passive: true });
wakeSoundOnAnyTap();
start();
