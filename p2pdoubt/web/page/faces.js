// People's faces, drawn on a square of 64. Each has the same eyes and mouth, so all show a mood alike.

import { h, once } from "./dom.js";

const INK = "#23201d";
const WHITE = "#fffdf8";
const PINK = "#f59fb0";

/** @typedef {[path: string, fill: string]} Shape */

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

/** @type {(apart: number, y: number, across: number, down?: number) => string} */
const pair = (apart, y, across, down) =>
  oval(32 - apart, y, across, down) + oval(32 + apart, y, across, down);

const HEAD = oval(32, 37, 23, 21);
const NOSE = oval(32, 41, 3, 2.2);
const MUZZLE = oval(32, 46, 11, 9);
const POINTED_EARS = "M9 32 10 7l19 12zM55 32 54 7 35 19z";
const INNER_EARS = "M13 24v-11l9 6zM51 24v-11l-9 6z";

/** @type {Record<string, Shape[]>} */
const FACES = {
  fox: [
    [POINTED_EARS, "#ee7a2b"],
    [INNER_EARS, INK],
    [HEAD, "#ee7a2b"],
    ["M9 38q13-3 23 6 10-9 23-6c-2 13-12 20-23 20S11 51 9 38z", WHITE],
    [NOSE, INK],
  ],
  cat: [
    [POINTED_EARS, "#9aa3ad"],
    [INNER_EARS, PINK],
    [HEAD, "#9aa3ad"],
    ["M30 16h4l-2 9zM23 18l4-1v7zM41 18l-4-1v7zM3 40l14 3-14 3zM61 40l-14 3 14 3z", "#5f6872"],
    [NOSE, PINK],
  ],
  owl: [
    ["M10 30 8 9l17 9zM54 30l2-21-17 9z", "#8a5a3b"],
    [HEAD, "#8a5a3b"],
    [pair(9.5, 34, 10.5), "#f3dfb8"],
    ["M28 38h8l-4 8z", "#f2a516"],
  ],
  frog: [
    [pair(12, 22, 11), "#63bb4e"],
    [oval(32, 39, 26, 18), "#63bb4e"],
    [pair(9.5, 31, 7, 8), WHITE],
    [pair(19, 44, 4, 2.5), PINK],
  ],
  bear: [
    [pair(18, 18, 9), "#96603a"],
    [pair(18, 18, 4.5), "#d8ac83"],
    [HEAD, "#96603a"],
    [MUZZLE, "#e6c7a3"],
    [NOSE, INK],
  ],
  rabbit: [
    [pair(10, 15, 6.5, 15), WHITE],
    [pair(10, 14, 3, 10), PINK],
    [oval(32, 39, 21, 19), WHITE],
    [NOSE, PINK],
  ],
  panda: [
    [pair(18, 18, 9), INK],
    [HEAD, WHITE],
    [pair(10, 35, 8, 9), INK],
    [pair(9.5, 34, 4.6), WHITE],
    [NOSE, INK],
  ],
  pig: [
    ["M8 28 9 11l17 7zM56 28l-1-17-17 7z", "#e9829b"],
    [HEAD, "#f8b3c2"],
    [oval(32, 41, 7.5, 5), "#e9829b"],
    [pair(2.6, 41, 1.2, 2), INK],
  ],
  penguin: [
    [oval(32, 35, 24, 24), "#2c3a4d"],
    [pair(8, 38, 11, 14) + oval(32, 47, 15, 10), WHITE],
    ["M26 39h12l-6 6z", "#f2a516"],
  ],
  lion: [
    [
      "M32 3l8 6 10-1 3 10 8 6-3 10 3 10-8 6-3 10-10-1-8 4-8-4-10 1-3-10-8-6 3-10-3-10 8-6 3-10 10 1z",
      "#b85c1c",
    ],
    [oval(32, 36, 19, 19), "#f5be4b"],
    [oval(32, 46, 10, 8), "#fde9bd"],
    [NOSE, INK],
  ],
  koala: [
    [pair(20, 23, 12), "#8d99a6"],
    [pair(21, 23, 7), "#eadfe3"],
    [oval(32, 37, 21, 20), "#aab4bf"],
    [oval(32, 39, 4.5, 6), INK],
  ],
  monkey: [
    [pair(24, 36, 8), "#6f4428"],
    [pair(25, 36, 4), "#eec69b"],
    [oval(32, 35, 21, 22), "#6f4428"],
    [pair(8, 33, 9) + oval(32, 45, 14, 10), "#eec69b"],
    [pair(1.8, 41, 1), INK],
  ],
};

/** Each named bot has its own metal and its own aerial. @type {Record<string, Shape>} */
const BOTS = {
  Bolt: ["M35 1 25 11h6l-3 8 11-11h-6z", "#f2c230"],
  Cog: ["M22 18V9h5v4h3V6h4v7h3V9h5v9z", "#c98a58"],
  Dynamo: [`${pair(12, 8, 4)}M19 8h2v10h-2zM43 8h2v10h-2z`, "#e8615a"],
  Fuse: ["M31 18q-2-8 5-10l-1-5 5 3 4-3v5l5 2-6 2q-10 0-9 6z", "#f08a3c"],
  Gizmo: [`${pair(9, 7, 9, 2.6)}M31 6h2v12h-2z`, "#69c9a5"],
  Pixel: ["M22 10h6v8h-6zM29 3h6v15h-6zM36 10h6v8h-6z", "#b18cf0"],
  Rivet: ["M21 16a11 9 0 0 1 22 0v2H21z", "#9fb0bd"],
  Sprocket: ["M18 18l4-11 5 7 5-12 5 12 5-7 4 11z", "#6fb4f2"],
  Widget: [`${oval(32, 7, 5)}M31 8h2v10h-2z`, "#f29fc6"],
};

const OPEN_EYES = pair(9.5, 34, 2.7, 3.2);
const WIDE_EYES = pair(9.5, 34, 3.9, 4.4);
const SHUT_EYES = "M18 33q4.5 6 9 0-4.5 2-9 0zM37 33q4.5 6 9 0-4.5 2-9 0z";
const SMILE = "M26 47q6 7 12 0-6 2-12 0z";

/** The eyes and the mouth. @type {Record<string, string>} */
const MOODS = {
  calm: OPEN_EYES + SMILE,
  asleep: SHUT_EYES + oval(32, 49, 1.8),
  doubted: WIDE_EYES + oval(32, 50, 3, 3.6),
  doubting: `${OPEN_EYES}M17 25l12 5-1 2-11-4zM47 25l-12 5 1 2 11-4zM25 47h14a7 6 0 0 1-14 0z`,
  laughing: "M18 30l9 4-9 4 4-4zM46 30l-9 4 9 4-4-4zM22 45h20a10 11 0 0 1-20 0z",
  gasping: WIDE_EYES + oval(32, 51, 4.5, 6),
  suspicious: `M18 33h9a4.5 4 0 0 1-9 0z${oval(41.5, 34, 3.6, 4)}M17 29h11v2H17zM36 26q6-6 12 0-6-2-12 0zM27 50l11-2v2.5l-11 1.5z`,
  caught: `${OPEN_EYES}M16 29l10-5v2zM48 29l-10-5v2zM26 52q6-7 12 0-6-2-12 0z`,
  right: "M18 36q4.5-8 9 0-4.5-3-9 0zM37 36q4.5-8 9 0-4.5-3-9 0zM24 46h16a8 8 0 0 1-16 0z",
  buried: "M18 30l9 4-9 4 4-4zM46 30l-9 4 9 4-4-4zM25 53a7 7 0 0 1 14 0z",
  last: `${OPEN_EYES}M17 27l11 2-11 1zM47 25l-11 2 11 1zM26 49q8 4 14-4-6 4-14 4z`,
};

/**
 * @param {string} name
 * @returns {Shape[]}
 */
function robot(name) {
  const [aerial, metal] = BOTS[name] ?? BOTS.Widget;
  return [
    [aerial, metal],
    ["M5 30h54v14H5z", "#5f6872"],
    ["M18 16h28a8 8 0 0 1 8 8v26a8 8 0 0 1-8 8H18a8 8 0 0 1-8-8V24a8 8 0 0 1 8-8z", metal],
    ["M20 25h24a5 5 0 0 1 5 5v20a5 5 0 0 1-5 5H20a5 5 0 0 1-5-5V30a5 5 0 0 1 5-5z", "#eef6f7"],
  ];
}

/** @param {string} mood */
export function smiley(mood) {
  const drawing = h("svg", { viewBox: "11 19 42 42" }, h("path", { d: MOODS[mood], fill: INK }));
  return h("i.portrait.smiley", { "aria-hidden": true }, drawing);
}

/**
 * On a disc of the person's colour.
 * @param {{name: string, face: string, colour: number}} who
 * @param {string} mood
 */
export function portrait({ name, face, colour }, mood = "calm") {
  return once(`portrait ${face || name} ${colour} ${mood}`, () => {
    const shapes = [...(FACES[face] ?? robot(name)), [MOODS[mood] ?? MOODS.calm, INK]];
    const paths = shapes.map(([d, fill]) => h("path", { d, fill }));
    const drawing = h("svg", { viewBox: "0 0 64 64" }, paths);
    return h("i.portrait", { class: `ink${colour}`, "aria-hidden": true }, drawing);
  });
}
