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
 * Salsa20's twenty rounds, in place. The words are variables and each rotation is written out,
 * since with no JIT that is twice as fast as a quarter round that is called on an array.
 * @param {Int32Array} words
 */
function mix(words) {
  let x0 = words[0];
  let x1 = words[1];
  let x2 = words[2];
  let x3 = words[3];
  let x4 = words[4];
  let x5 = words[5];
  let x6 = words[6];
  let x7 = words[7];
  let x8 = words[8];
  let x9 = words[9];
  let x10 = words[10];
  let x11 = words[11];
  let x12 = words[12];
  let x13 = words[13];
  let x14 = words[14];
  let x15 = words[15];
  let sum;
  for (let round = 0; round < 20; round += 2) {
    // The first round mixes each column.
    sum = x0 + x12;
    x4 ^= (sum << 7) | (sum >>> 25);
    sum = x4 + x0;
    x8 ^= (sum << 9) | (sum >>> 23);
    sum = x8 + x4;
    x12 ^= (sum << 13) | (sum >>> 19);
    sum = x12 + x8;
    x0 ^= (sum << 18) | (sum >>> 14);
    sum = x5 + x1;
    x9 ^= (sum << 7) | (sum >>> 25);
    sum = x9 + x5;
    x13 ^= (sum << 9) | (sum >>> 23);
    sum = x13 + x9;
    x1 ^= (sum << 13) | (sum >>> 19);
    sum = x1 + x13;
    x5 ^= (sum << 18) | (sum >>> 14);
    sum = x10 + x6;
    x14 ^= (sum << 7) | (sum >>> 25);
    sum = x14 + x10;
    x2 ^= (sum << 9) | (sum >>> 23);
    sum = x2 + x14;
    x6 ^= (sum << 13) | (sum >>> 19);
    sum = x6 + x2;
    x10 ^= (sum << 18) | (sum >>> 14);
    sum = x15 + x11;
    x3 ^= (sum << 7) | (sum >>> 25);
    sum = x3 + x15;
    x7 ^= (sum << 9) | (sum >>> 23);
    sum = x7 + x3;
    x11 ^= (sum << 13) | (sum >>> 19);
    sum = x11 + x7;
    x15 ^= (sum << 18) | (sum >>> 14);
    // The second mixes each row.
    sum = x0 + x3;
    x1 ^= (sum << 7) | (sum >>> 25);
    sum = x1 + x0;
    x2 ^= (sum << 9) | (sum >>> 23);
    sum = x2 + x1;
    x3 ^= (sum << 13) | (sum >>> 19);
    sum = x3 + x2;
    x0 ^= (sum << 18) | (sum >>> 14);
    sum = x5 + x4;
    x6 ^= (sum << 7) | (sum >>> 25);
    sum = x6 + x5;
    x7 ^= (sum << 9) | (sum >>> 23);
    sum = x7 + x6;
    x4 ^= (sum << 13) | (sum >>> 19);
    sum = x4 + x7;
    x5 ^= (sum << 18) | (sum >>> 14);
    sum = x10 + x9;
    x11 ^= (sum << 7) | (sum >>> 25);
    sum = x11 + x10;
    x8 ^= (sum << 9) | (sum >>> 23);
    sum = x8 + x11;
    x9 ^= (sum << 13) | (sum >>> 19);
    sum = x9 + x8;
    x10 ^= (sum << 18) | (sum >>> 14);
    sum = x15 + x14;
    x12 ^= (sum << 7) | (sum >>> 25);
    sum = x12 + x15;
    x13 ^= (sum << 9) | (sum >>> 23);
    sum = x13 + x12;
    x14 ^= (sum << 13) | (sum >>> 19);
    sum = x14 + x13;
    x15 ^= (sum << 18) | (sum >>> 14);
  }
  words.set([x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15]);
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
