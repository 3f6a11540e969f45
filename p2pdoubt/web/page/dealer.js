// Lays a game's cards from the anchors on the page, and moves them as the session's cues say.

import { byId, classes } from "./dom.js";
import { layCards, throwCards } from "./layer.js";
import { handPoses, middleOf, playPoses, towerPoses } from "./poses.js";

/** @import { Box, Cue, Felt, Hand, LaidCard, Pose, State } from "./types" */

const WIDEST_HELD_REM = 7;
const CARDS_IN_THE_DECK = 3;
const THROWN_TO_EACH = 3;

/** The seat that last took a pile. The cards that were shown follow it there a little later. */
let taker = /** @type {number | null} */ (null);

/**
 * Call it once the page has been drawn, since that puts the anchors in place.
 * @param {State | null} state
 * @param {Cue[]} cues those that are new
 * @param {number[]} picked the keys of the cards that are raised
 */
export function dealCards(state, cues, picked = []) {
  const arena = boxOf(".arena");
  if (!state?.felt || !arena) return layCards([], {});
  const { felt, hand } = state;
  const cueOf = (/** @type {Cue["what"]} */ what) => cues.find((cue) => cue.what === what);
  const played = cueOf("played");
  if (played) taker = null;
  taker = felt.reveal?.taker ?? cueOf("took")?.seat ?? taker;

  const deck = playPoses(arena, 1, 0.7)[0];
  // With no cue, as after a reload, cards appear where they belong and do not fly there.
  const usualSource = cues.length ? deck : null;
  const from = played ? poseAt(played.seat) : usualSource;
  const to = cueOf("cleared") ? { ...deck, x: -deck.width } : poseAt(taker);
  const onTheTable = felt.shuffle ? deckOf(felt, arena) : tableCards(felt, arena);
  const held = hand ? heldCards(hand, picked, state.tip.cards) : [];
  layCards([...onTheTable, ...held], { from, to });
  if (cueOf("dealt")) dealToTheOthers(state, deck);
}

/**
 * @param {State} state
 * @param {Pose} deck
 */
function dealToTheOthers({ seats }, deck) {
  const targets = seats.flatMap((seat, number) => (seat.me ? [] : (poseAt(number) ?? [])));
  throwCards(deck, Array(THROWN_TO_EACH).fill(targets).flat());
}

/**
 * @param {Felt} felt
 * @param {Box} arena
 * @returns {LaidCard[]}
 */
function deckOf(felt, arena) {
  const holder = boxOf(`[data-seat="${felt.shuffle?.holder}"] .count`);
  const pose = holder ? middleOf(holder, 0.62) : playPoses(arena, 1, 0.7)[0];
  return Array.from({ length: CARDS_IN_THE_DECK }, (_, n) => ({
    key: `deck ${n}`,
    group: "table",
    pose: { ...pose, x: pose.x + (n - 1) * pose.width * 0.2, turn: (n - 1) * 14 },
    looks: "riffling",
  }));
}

/**
 * @param {Felt} felt
 * @param {Box} arena
 * @returns {LaidCard[]}
 */
function tableCards({ beat, buried, claim, reveal }, arena) {
  // At the turn, the latest play sinks into the pile, and makes room for the next.
  const hasSunk = beat === "turn" && !reveal;
  const play = hasSunk ? null : (reveal?.claim ?? claim);
  const pile = claim ? [...buried, claim] : buried;
  const under = pile.filter((each) => each.play !== play?.play);
  const keys = under.flatMap((each) =>
    Array.from({ length: each.count }, (_, n) => keyOf(each, n)),
  );
  const tower = towerPoses(arena, keys.length);
  /** @type {LaidCard[]} */
  const cards = keys.map((key, n) => ({ key, group: "table", pose: tower[n], looks: "flat" }));
  if (!play) return cards;
  playPoses(arena, play.count, under.length ? 0.76 : 0.88).forEach((pose, n) => {
    const face = reveal?.cards[n];
    const looks = classes({
      untrue: face?.marked,
      proven: face && reveal?.proven,
      wild: face?.rank === "W",
    });
    cards.push({ key: keyOf(play, n), group: "table", pose, face, mark: play.figure, looks });
  });
  return cards;
}

/**
 * @param {{play: number}} play
 * @param {number} place
 */
function keyOf({ play }, place) {
  return `play ${play} ${place}`;
}

/**
 * Also fits each card's button to the part of it that shows.
 * @param {Hand} hand
 * @param {number[]} picked
 * @param {number[]} urged the cards that the lesson suggests
 * @returns {LaidCard[]}
 */
function heldCards(hand, picked, urged) {
  const box = boxOf(".hand");
  if (!box || hand.hidden) return [];
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const raised = hand.cards.map((card) => picked.includes(card.key));
  const places = handPoses(box, raised, WIDEST_HELD_REM * rem);
  const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".held"));
  return hand.cards.map((face, n) => {
    const { x, y, width, height } = places[n].reach;
    const reach = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(buttons[n].style, reach);
    const looks = classes({
      picked: raised[n],
      truth: face.marked,
      wild: face.rank === "W",
      urged: urged.includes(face.card),
    });
    return { key: `hand ${face.key}`, group: "hand", pose: places[n].pose, face, looks };
  });
}

/** @param {number | null} seat */
function poseAt(seat) {
  const box = seat === null ? null : boxOf(`[data-seat="${seat}"] .portrait`);
  return box && middleOf(box, 0.55);
}

/**
 * @param {string} selector
 * @returns {Box | null} within the layer
 */
function boxOf(selector) {
  const found = document.querySelector(selector)?.getBoundingClientRect();
  if (!found) return null;
  const origin = byId("layer").getBoundingClientRect();
  return { x: found.x - origin.x, y: found.y - origin.y, width: found.width, height: found.height };
}

/** Follows a stream of states, and gives each cue once. Those from before it began are old news. */
export class CueReader {
  constructor() {
    this.latest = Number.POSITIVE_INFINITY;
  }

  /** @param {State} state */
  read({ cues }) {
    const fresh = cues.filter((cue) => cue.number > this.latest);
    this.latest = cues[cues.length - 1]?.number ?? 0;
    return fresh;
  }
}
