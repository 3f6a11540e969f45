// The big screen: keeps the link and the latest state, and draws that once a frame.

import { CueReader } from "./dealer.js";
import { codeForm, doorCode, readAddress } from "./entry.js";
import { Link } from "./link.js";
import { isSoundAwake, soundCues, wakeSound, wakeSoundOnAnyTap } from "./sound.js";
import { recall, remember } from "./storage.js";
import { drawBigScreen } from "./tv_view.js";

/** @import { BigScreen, Cue, State } from "./types" */

const RETRY_MS = 2000;
const CODE_RETRY_MS = 12000; // This is slower than the laptop forgives a wrong code.
const EXAMPLE_STEP_MS = 2600;
const SOUND_WAKES_WITHIN_MS = 100;
const LOST = "The party has stopped, or its laptop cannot be reached. Trying again…";

const cueReader = new CueReader();
/** @type {Cue[]} */
let undrawnCues = [];
/** @type {State | null} */
let state = null;
/** @type {State | null} */
let ending = null;
/** @type {Link | null} */
let link = null;
let refusal = "";
let wantsCode = false;
let exampleStep = 0;
let frame = 0;

function connect() {
  link?.end("replaced");
  const entry = () => ({ ask: "watch", code: doorCode(), token: recall("screen") });
  link = new Link(entry, follow, (reason, reply) => {
    if (reason === "replaced") return;
    refusal = reply.problem ?? "";
    wantsCode = Boolean(reply.wants_code);
    redraw();
    // A screen that has shown the table keeps its code, which works again after a resume.
    if (!wantsCode) setTimeout(connect, RETRY_MS);
    else if (state) setTimeout(() => wantsCode && connect(), CODE_RETRY_MS);
  });
}

/** @param {State | null} next */
function follow(next) {
  if (next) {
    const cues = cueReader.read(next);
    undrawnCues.push(...cues);
    if (recall("sound") !== "off") soundCues(cues);
    if (next.scene !== "joining") ending = next.closing ? next : null;
    // With the code, the laptop's own screen also outlasts a restart of the program.
    if (next.invite && !state?.invite) remember("code", next.invite.door_code);
    state = next;
    refusal = "";
    wantsCode = false;
  }
  redraw();
}

/** Only the latest state is ever drawn, so a screen that falls behind catches up. */
function redraw() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    drawBigScreen(screen(), undrawnCues, wantsCode && codeForm(refusal, connect));
    undrawnCues = [];
  });
}

/** @returns {BigScreen} */
function screen() {
  const isLost = !link?.isUp && state && !state.closing;
  const awake = isSoundAwake() ? "on" : "asleep";
  const sound = recall("sound") === "off" ? "off" : awake;
  return {
    state,
    ending,
    trouble: refusal || (isLost ? LOST : ""),
    sound,
    exampleStep,
    act: (intent) => link?.send(intent, state?.moment ?? 0),
    switchSound: () => remember("sound", sound === "on" ? "off" : "on"),
  };
}

/** Only the laptop's own browser may, and Safari only after a click. It matters to a watcher. */
function keepTheDisplayOn() {
  if ("wakeLock" in navigator) navigator.wakeLock.request("screen").catch(() => {});
}

addEventListener("click", () => setTimeout(redraw, SOUND_WAKES_WITHIN_MS));
addEventListener("click", keepTheDisplayOn);
document.addEventListener("visibilitychange", keepTheDisplayOn);
addEventListener("resize", redraw);
document.fonts.addEventListener("loadingdone", redraw);
setInterval(() => {
  exampleStep += 1;
  if (state?.scene === "lobby") redraw();
}, EXAMPLE_STEP_MS);
wakeSoundOnAnyTap();
wakeSound();
keepTheDisplayOn();
redraw();
readAddress("screen").then(connect);
