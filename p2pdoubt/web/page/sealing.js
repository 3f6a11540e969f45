// The page's half of the sealed link. web/sealing.py is the other half, and explains both.

import { publicKeyOf, seal, sharedKey, unseal } from "./box.js";

/** @import { Reply } from "./types" */

const [REQUESTS, REPLIES, EVENTS] = [0, 1, 2];
const REQUEST_BYTES = 1024; // every request is padded to this, so that all look alike
const NONCE_BYTES = 24;
const SPACE = 32;
export const PATIENCE_MS = 2500;
export const UNREACHABLE = "That did not reach the laptop. Check your Wi-Fi.";

/**
 * Throws, unless the laptop takes it in time.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {number} patienceMs
 */
async function post(path, body, patienceMs) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    const response = await fetch(path, { method: "POST", headers, body, signal: giveUp.signal });
    if (!response.ok) throw new Error(`The laptop answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** A method that fails throws, and the link is then of no more use. */
export class SealedLink {
  static async open() {
    const secretKey = crypto.getRandomValues(new Uint8Array(32));
    const { link, key } = parse(await post("/hello", publicKeyOf(secretKey), PATIENCE_MS));
    const theirKey = Uint8Array.from(key.match(/../g), (pair) => Number(`0x${pair}`));
    return new SealedLink(link, sharedKey(secretKey, theirKey));
  }

  /**
   * @param {string} id
   * @param {Uint8Array} key
   */
  constructor(id, key) {
    this.id = id;
    this.key = key;
    this.counts = [0, 0, 0];
  }

  /** @param {number} lane */
  nextNonce(lane) {
    const nonce = new Uint8Array(NONCE_BYTES);
    nonce[0] = lane;
    new DataView(nonce.buffer).setBigUint64(NONCE_BYTES - 8, BigInt(this.counts[lane]));
    this.counts[lane] += 1;
    return nonce;
  }

  /**
   * The next request must wait for this one's reply.
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  async ask(request, patienceMs = PATIENCE_MS) {
    const text = new TextEncoder().encode(JSON.stringify(request));
    const padded = new Uint8Array(Math.ceil(text.length / REQUEST_BYTES) * REQUEST_BYTES);
    padded.fill(SPACE).set(text);
    const box = seal(this.key, this.nextNonce(REQUESTS), padded);
    const reply = await post(`/send/${this.id}`, box, patienceMs);
    return parse(unseal(this.key, this.nextNonce(REPLIES), reply));
  }

  /** @param {string} data of a server-sent event */
  openEvent(data) {
    const letters = atob(data);
    const box = new Uint8Array(letters.length);
    for (let place = 0; place < box.length; place += 1) box[place] = letters.charCodeAt(place);
    return parse(unseal(this.key, this.nextNonce(EVENTS), box));
  }
}

/**
 * Asks one thing over a link of its own. It never fails: with no answer, the status is 0.
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function askOnce(request, patienceMs = PATIENCE_MS) {
  try {
    return await (await SealedLink.open()).ask(request, patienceMs);
  } catch {
    return { status: 0, problem: UNREACHABLE };
  }
}
