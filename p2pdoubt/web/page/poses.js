// Where the cards of a game lie: a hand's fan or rows, a play's row, and the pile's tower.

/** @import { Box, Pose } from "./types" */

const TALL = 1.42; // A card's height, in widths.
const MOST_IN_ONE_FAN = 10;
const MOST_ROWS = 8;
const WIDE_ENOUGH = 0.48; // This share of the widest card is easy to tap.
const SHOWN_ACROSS = 0.4; // This much of a card must show for its corner to be read.
const SHOWN_DOWN = 0.72;
const NARROWEST_PLAYED_PX = 24;
const SMALL_PLAYED_PX = 48;
const FLAT = 0.5;
const TALLEST_TOWER = 30; // In cards. Beyond that the layers only get thinner.

/**
 * @typedef {object} Held
 * @property {Pose} pose
 * @property {Box} reach the part of the card that a finger can tap, within the hand's box
 */

/**
 * @param {Box} box
 * @param {boolean[]} picked for each card
 * @param {number} widest
 * @returns {Held[]}
 */
export function handPoses(box, picked, widest) {
  const { rows, across, width, lift } = bestRows(box, picked.length, widest);
  const isFan = rows === 1;
  const room = box.width - width * (isFan ? 1.3 : 1);
  const step = across > 1 ? Math.min(width * 0.9, room / (across - 1)) : 0;
  const down = width * SHOWN_DOWN;
  const top = (box.height - width * (TALL - lift) - down * (rows - 1)) / 2;
  return picked.map((isPicked, place) => {
    const [row, column] = [Math.floor(place / across), place % across];
    const inRow = Math.min(across, picked.length - row * across);
    const left = (box.width - width - step * (across - 1)) / 2 + column * step;
    const lean = isFan && across > 1 ? (column / (across - 1)) * 2 - 1 : 0;
    const spread = Math.min(across / MOST_IN_ONE_FAN, 1);
    const sag = (lean * lean - (isFan ? 0.6 : 0)) * width * 0.12 * spread;
    const y = top + row * down + sag - (isPicked ? lift * width : 0);
    const isCovered = row < Math.ceil(picked.length / across) - 1;
    return {
      pose: {
        x: box.x + left + width / 2,
        y: box.y + y + (width * TALL) / 2,
        width,
        turn: Math.round(lean * spread * 9),
      },
      reach: {
        x: left,
        y: top + row * down,
        width: column === inRow - 1 ? width : step,
        height: isCovered ? down : width * TALL,
      },
    };
  });
}

/**
 * The fewest rows in which the cards are wide enough, or else those that make them widest.
 * @param {Box} box
 * @param {number} count
 * @param {number} widest
 */
function bestRows(box, count, widest) {
  let best = rowsOf(box, count, 1, widest);
  if (count <= MOST_IN_ONE_FAN) return best;
  for (let rows = 2; rows <= MOST_ROWS && best.width < widest * WIDE_ENOUGH; rows++) {
    const other = rowsOf(box, count, rows, widest);
    if (other.width > best.width) best = other;
  }
  return best;
}

/**
 * @param {Box} box
 * @param {number} count
 * @param {number} rows
 * @param {number} widest
 */
function rowsOf(box, count, rows, widest) {
  const across = Math.ceil(count / rows) || 1;
  const [lift, leaning] = rows === 1 ? [0.24, 0.3] : [0.1, 0];
  const byHeight = box.height / (TALL + lift + leaning * 0.7 + SHOWN_DOWN * (rows - 1));
  const byWidth = box.width / (1 + leaning + SHOWN_ACROSS * (across - 1));
  return { rows, across, lift, width: Math.floor(Math.min(widest, byHeight, byWidth)) };
}

/**
 * A play's cards stand side by side, on top of the pile.
 * @param {Box} box
 * @param {number} count
 * @param {number} share of the box's height that they may take
 * @returns {Pose[]}
 */
export function playPoses(box, count, share) {
  const fitting = (/** @type {number} */ across) => box.width / (1 + 0.6 * (across - 1));
  const rows = fitting(count) < NARROWEST_PLAYED_PX ? 2 : 1;
  const across = Math.ceil(count / rows);
  const tall = TALL + SHOWN_DOWN * (rows - 1);
  // They overlap only where they would otherwise be small.
  const byWidth = Math.max(box.width / (1.08 * across), Math.min(fitting(across), SMALL_PLAYED_PX));
  const width = Math.floor(Math.max(Math.min((box.height * share) / tall, byWidth), 8));
  const step = across > 1 ? Math.min(width * 1.08, (box.width - width) / (across - 1)) : 0;
  const top = box.y + Math.max(box.height * 0.76 - width * tall, box.height * 0.03);
  return Array.from({ length: count }, (_, n) => ({
    x: box.x + box.width / 2 + ((n % across) - (across - 1) / 2) * step,
    y: top + (TALL / 2 + Math.floor(n / across) * SHOWN_DOWN) * width,
    width,
  }));
}

/**
 * The pile lies flat, and grows downwards from under the latest play.
 * @param {Box} box
 * @param {number} count
 * @returns {Pose[]} oldest first
 */
export function towerPoses(box, count) {
  const width = Math.floor(Math.max(Math.min(box.height * 0.62, box.width / 1.7), 8));
  const depth = box.height * 0.26;
  const layer = depth / Math.max(count, TALLEST_TOWER);
  const top = box.y + box.height - (width * FLAT) / 2 - depth * (0.5 + Math.min(count / 60, 0.5));
  return Array.from({ length: count }, (_, n) => ({
    x: box.x + box.width / 2 + (((n * 5) % 7) - 3) * width * 0.025,
    y: top + (count - 1 - n) * layer,
    width,
    turn: 90 + (((n * 7) % 9) - 4) * 3,
    squash: FLAT,
  }));
}

/**
 * @param {Box} box
 * @param {number} share of its width that the card takes
 * @returns {Pose}
 */
export function middleOf(box, share) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width * share };
}
