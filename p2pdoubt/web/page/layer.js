// One layer holds every card of a game. Each keeps its element, which moves from pose to pose.

import { back, face } from "./cards.js";
import { byId, patch } from "./dom.js";

/** @import { LaidCard, Pose } from "./types" */

const FLIGHT_MS = 420;
const FLIP_MS = 220;
const MOST_TAKEN_IN_FLIGHT = 10;
const STAGGER_MS = 35;
const LONGEST_STAGGER_MS = 900;
const NUDGE_PX = 4; // A shorter move is not worth animating.
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";

/** @type {Map<string, {element: HTMLElement, card: LaidCard, depth: number}>} */
const laid = new Map();

/**
 * @param {LaidCard[]} cards lowest first
 * @param {{from?: Pose | null, to?: Pose | null}} ways where new cards come from, and old ones go
 */
export function layCards(cards, { from, to }) {
  const wanted = new Set(cards.map((card) => card.key));
  const leaving = [...laid.values()].filter(({ card }) => !wanted.has(card.key));
  for (const { card } of leaving) laid.delete(card.key);
  const arriving = cards.filter((card) => !laid.has(card.key));
  // Of a big pile that comes to my hand only some cards fly, since each flight costs every frame.
  const taken = Math.min(arriving.length, leaving.length);
  const oneFliesIn = Math.ceil(taken / MOST_TAKEN_IN_FLIGHT) || 1;
  cards.forEach((card, depth) => {
    const place = arriving.indexOf(card);
    const isSpared = place > 0 && place % oneFliesIn > 0;
    const before = laid.get(card.key) ?? takeOver(leaving, card);
    const element = before?.element ?? byId("layer").appendChild(document.createElement("div"));
    if (before?.depth !== depth) element.style.zIndex = String(depth);
    dress(element, card, before?.card);
    const start = isSpared ? null : (before?.card.pose ?? from);
    move(element, start, card.pose, delayOf(place, arriving.length));
    laid.set(card.key, { element, card, depth });
  });
  leaving.reverse().forEach(({ element, card }, place) => {
    sendOff(element, card.pose, to, delayOf(place, leaving.length));
  });
}

/**
 * Cards that belong to nobody's page, such as those that are dealt to the others.
 * @param {Pose} from
 * @param {Pose[]} targets
 */
export function throwCards(from, targets) {
  targets.forEach((target, place) => {
    const element = byId("layer").appendChild(document.createElement("div"));
    dress(element, { key: "", group: "table", pose: from });
    element.style.fontSize = `${from.width}px`;
    sendOff(element, from, target, delayOf(place, targets.length));
  });
}

/**
 * @template {{card: LaidCard}} Leaver
 * @param {Leaver[]} leaving
 * @param {LaidCard} card
 */
function takeOver(leaving, card) {
  const place = leaving.findIndex((each) => each.card.group !== card.group);
  return place < 0 ? undefined : leaving.splice(place, 1)[0];
}

/**
 * @param {number} place
 * @param {number} count
 */
function delayOf(place, count) {
  return place < 0 ? 0 : place * Math.min(STAGGER_MS, LONGEST_STAGGER_MS / count);
}

/**
 * @param {HTMLElement} element
 * @param {LaidCard} card
 * @param {LaidCard} [before]
 */
function dress(element, card, before) {
  const looks = `card ${card.looks ?? ""}`;
  if (element.className !== looks) element.className = looks;
  if (before && before.face?.card === card.face?.card && before.mark === card.mark) return;
  patch(element, card.face ? face(card.face) : back(card.mark));
  const isShown = card.face && card.group === "table";
  element.setAttribute("role", isShown ? "img" : "presentation");
  element.setAttribute("aria-hidden", String(!isShown));
  element.setAttribute("aria-label", isShown ? (card.face?.name ?? "") : "");
  if (before && isShown && mayMove()) {
    element.firstElementChild?.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, FLIP_MS);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Pose | null | undefined} from
 * @param {Pose} to
 * @param {number} delay
 */
function move(element, from, to, delay) {
  const end = transformOf(to, to.width);
  const start = from && transformOf(from, to.width);
  if (start === end && element.style.transform) return;
  element.style.fontSize = `${to.width}px`;
  element.style.transform = end;
  if (!from || !start || !mayMove() || isNear(from, to)) return;
  // The pile lies flat, and shifts with the table beneath it.
  if (from.squash && to.squash) return;
  const timing = { duration: FLIGHT_MS, delay, easing: EASING };
  element.animate({ transform: [start, end] }, { ...timing, fill: "backwards" });
}

/**
 * @param {HTMLElement} element
 * @param {Pose} from
 * @param {Pose | null | undefined} to
 * @param {number} delay
 */
function sendOff(element, from, to, delay) {
  if (!to || !mayMove()) return element.remove();
  element.classList.add("leaving");
  const transform = [transformOf(from, from.width), transformOf(to, from.width)];
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-in" };
  element.animate({ transform }, { ...timing, fill: "both" }).onfinish = () => element.remove();
}

/**
 * @param {Pose} pose
 * @param {number} width at which the card is drawn
 */
function transformOf({ x, y, width: posed, turn = 0, squash = 1 }, width) {
  const scale = posed / width;
  const place = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
  return `${place} scale(${scale.toFixed(3)}, ${(scale * squash).toFixed(3)}) rotate(${turn}deg)`;
}

/**
 * @param {Pose} one
 * @param {Pose} other
 */
function isNear(one, other) {
  const apart = Math.hypot(one.x - other.x, one.y - other.y, one.width - other.width);
  return apart < NUDGE_PX && one.squash === other.squash;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function mayMove() {
  return !stillness.matches;
}
