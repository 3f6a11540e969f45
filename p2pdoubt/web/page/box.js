// NaCl's box: X25519, XSalsa20 and Poly1305. A page on plain http has no crypto.subtle.
// BigInt does not run in constant time, which is why each secret key is used for one link only.

const FIELD = (1n << 255n) - 19n;
const A24 = 121665n;
const BASE_POINT = 9n;
const POLY_FIELD = (1n << 130n) - 5n;
const POLY_CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const SIGMA = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574]; // "expand 32-byte k"
const KEY_BYTES = 32;
const TAG_BYTES = 16;
const BLOCK_BYTES = 64;

/** @param {Uint8Array} bytes */
function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** @param {Uint8Array} bytes little-endian */
function toNumber(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}

/**
 * @param {bigint} number
 * @param {number} length
 */
function toBytes(number, length) {
  return Uint8Array.from({ length }, (_, place) => Number((number >> BigInt(8 * place)) & 255n));
}

/**
 * By Fermat's little theorem.
 * @param {bigint} number
 */
function inverse(number) {
  let result = 1n;
  for (const bit of (FIELD - 2n).toString(2)) {
    result = (result * result) % FIELD;
    if (bit === "1") result = (result * number) % FIELD;
  }
  return result;
}

/**
 * The Montgomery ladder, with the names of RFC 7748.
 * @param {Uint8Array} scalar
 * @param {Uint8Array} point
 */
export function x25519(scalar, point) {
  const k = (toNumber(scalar) & ((1n << 254n) - 8n)) | (1n << 254n);
  const x1 = BigInt.asUintN(255, toNumber(point));
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (const bit of k.toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const a = x2 + z2;
    const b = x2 - z2;
    const aa = (a * a) % FIELD;
    const bb = (b * b) % FIELD;
    const e = aa - bb;
    const da = ((x3 - z3) * a) % FIELD;
    const cb = ((x3 + z3) * b) % FIELD;
    x3 = (da + cb) ** 2n % FIELD;
    z3 = (x1 * (da - cb) ** 2n) % FIELD;
    x2 = (aa * bb) % FIELD;
    z2 = (e * (aa + A24 * e)) % FIELD;
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  // JavaScript's remainder can be negative.
  return toBytes((((x2 * inverse(z2)) % FIELD) + FIELD) % FIELD, KEY_BYTES);
}

/** @param {Uint8Array} secretKey */
export function publicKeyOf(secretKey) {
  return x25519(secretKey, toBytes(BASE_POINT, KEY_BYTES));
}

/**
 * @param {Int32Array} x
 * @param {number} a
 * @param {number} b
 * @param {number} c
 * @param {number} d
 */
function quarterRound(x, a, b, c, d) {
  let sum = (x[a] + x[d]) | 0;
  x[b] ^= (sum << 7) | (sum >>> 25);
  sum = (x[b] + x[a]) | 0;
  x[c] ^= (sum << 9) | (sum >>> 23);
  sum = (x[c] + x[b]) | 0;
  x[d] ^= (sum << 13) | (sum >>> 19);
  sum = (x[d] + x[c]) | 0;
  x[a] ^= (sum << 18) | (sum >>> 14);
}

/**
 * Salsa20's twenty rounds, in place.
 * @param {Int32Array} x
 */
function mix(x) {
  for (let round = 0; round < 20; round += 2) {
    quarterRound(x, 0, 4, 8, 12);
    quarterRound(x, 5, 9, 13, 1);
    quarterRound(x, 10, 14, 2, 6);
    quarterRound(x, 15, 3, 7, 11);
    quarterRound(x, 0, 1, 2, 3);
    quarterRound(x, 5, 6, 7, 4);
    quarterRound(x, 10, 11, 8, 9);
    quarterRound(x, 15, 12, 13, 14);
  }
}

/**
 * Salsa20's starting state.
 * @param {Uint8Array} key
 * @param {Uint8Array} input of 16 bytes
 */
function stateOf(key, input) {
  const state = new Int32Array(16);
  for (let word = 0; word < 4; word += 1) {
    state[5 * word] = SIGMA[word];
    state[1 + word] = viewOf(key).getInt32(4 * word, true);
    state[6 + word] = viewOf(input).getInt32(4 * word, true);
    state[11 + word] = viewOf(key).getInt32(16 + 4 * word, true);
  }
  return state;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} input of 16 bytes
 */
function hsalsa20(key, input) {
  const state = stateOf(key, input);
  mix(state);
  const derived = new Uint8Array(KEY_BYTES);
  for (const [place, word] of [0, 5, 10, 15, 6, 7, 8, 9].entries()) {
    viewOf(derived).setInt32(4 * place, state[word], true);
  }
  return derived;
}

/**
 * Gives Poly1305's key, and the message combined with the rest of the stream.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce of 24 bytes
 * @param {Uint8Array} message
 */
function xsalsa20(key, nonce, message) {
  const input = new Uint8Array(16);
  input.set(nonce.subarray(16));
  const state = stateOf(hsalsa20(key, nonce), input);
  const end = KEY_BYTES + message.length;
  const bytes = new Uint8Array(Math.ceil(end / BLOCK_BYTES) * BLOCK_BYTES);
  bytes.set(message, KEY_BYTES);
  const view = viewOf(bytes);
  const block = new Int32Array(16);
  for (let start = 0; start < end; start += BLOCK_BYTES) {
    state[8] = start / BLOCK_BYTES;
    block.set(state);
    mix(block);
    for (let word = 0; word < 16; word += 1) {
      const at = start + 4 * word;
      view.setInt32(at, view.getInt32(at, true) ^ (block[word] + state[word]), true);
    }
  }
  return { tagKey: bytes.subarray(0, KEY_BYTES), combined: bytes.subarray(KEY_BYTES, end) };
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function poly1305(key, message) {
  const r = toNumber(key.subarray(0, 16)) & POLY_CLAMP;
  const view = viewOf(message);
  const whole = message.length - (message.length % 16);
  const fullBlock = 1n << 128n;
  let sum = 0n;
  for (let at = 0; at < whole; at += 16) {
    const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + fullBlock) * r) % POLY_FIELD;
  }
  if (whole < message.length) {
    const rest = Uint8Array.of(...message.subarray(whole), 1);
    sum = ((sum + toNumber(rest)) * r) % POLY_FIELD;
  }
  return toBytes(sum + toNumber(key.subarray(16)), TAG_BYTES);
}

/**
 * @param {Uint8Array} mySecretKey
 * @param {Uint8Array} theirPublicKey
 */
export function sharedKey(mySecretKey, theirPublicKey) {
  const point = x25519(mySecretKey, theirPublicKey);
  if (point.every((byte) => byte === 0)) throw new Error("That key would hide nothing.");
  return hsalsa20(point, new Uint8Array(16));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} message
 */
export function seal(key, nonce, message) {
  const { tagKey, combined } = xsalsa20(key, nonce, message);
  const box = new Uint8Array(TAG_BYTES + message.length);
  box.set(poly1305(tagKey, combined));
  box.set(combined, TAG_BYTES);
  return box;
}

/**
 * Throws, unless the box was sealed with this key and this nonce.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} box
 */
export function unseal(key, nonce, box) {
  const hidden = box.subarray(TAG_BYTES);
  const { tagKey, combined } = xsalsa20(key, nonce, hidden);
  const tag = poly1305(tagKey, hidden);
  const difference = tag.reduce((bits, byte, place) => bits | (byte ^ box[place]), 0);
  if (box.length < TAG_BYTES || difference) throw new Error("That box does not open.");
  return combined;
}
