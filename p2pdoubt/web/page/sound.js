// Sounds, made here. Cards are bursts of filtered noise, and the table's verdicts are short tunes.

/** @import { Cue } from "./types" */

const HIGHEST_STAKES = 20; // In cards.
const QUIETEST = 0.001;
const NOTES = { c: 262, e: 330, g: 392 };

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

/**
 * @param {Cue[]} cues
 * @param {boolean} [rings] whether my attention is wanted
 */
export function soundCues(cues, rings = false) {
  if (!isSoundAwake()) return;
  for (const cue of cues) soundCue(cue, Math.min(cue.count / HIGHEST_STAKES, 1));
  if (rings) arpeggio("sine", [784, 1047], 0.13, 0.2);
}

/**
 * @param {Cue} cue
 * @param {number} stakes from 0 to 1
 */
function soundCue({ what, count }, stakes) {
  switch (what) {
    case "joined":
      return arpeggio("triangle", [2 * NOTES.c, 2 * NOTES.g], 0.09, 0.15);
    case "shuffled":
      return flicks(14, 0.025, 3200, 0.25);
    case "dealt":
      return flicks(12, 0.075, 2400, 0.4);
    case "played":
      burst(0, 0.09, 300, 0.9);
      return flicks(Math.min(count, 8), 0.045, 1700, 0.6);
    case "doubted":
      flicks(6 + Math.round(24 * stakes), 0.045, 140, 0.5 + stakes / 2);
      return arpeggio("sawtooth", [NOTES.e, 466], 0.13, 0.12 + stakes / 10);
    case "turned":
      return burst(0, 0.06, 3600, 0.4 + stakes / 2);
    case "lied":
      return arpeggio("sawtooth", [233, 220, 165 - 55 * stakes], 0.2 + stakes / 8, 0.16);
    case "told_the_truth":
      return arpeggio("sine", [659, 831, 988], 0.12, 0.2 + stakes / 8);
    case "took":
    case "cleared":
      burst(0, 0.25 + stakes, 900, 0.3 + stakes / 3);
      return flicks(Math.min(count, 30), 0.035, 1500, 0.3);
    case "awarded":
      return arpeggio("triangle", [2 * NOTES.e, 2 * NOTES.g, 4 * NOTES.c], 0.07, 0.18);
    case "won":
    case "crowned":
      return arpeggio("square", [NOTES.g, 2 * NOTES.c, 2 * NOTES.e, 2 * NOTES.g], 0.15, 0.1);
  }
}

/**
 * @param {number} count
 * @param {number} gap in seconds
 * @param {number} pitch
 * @param {number} loudness
 */
function flicks(count, gap, pitch, loudness) {
  for (let n = 0; n < count; n++)
    burst(n * gap, 0.04, pitch * (0.85 + Math.random() * 0.3), loudness);
}

/**
 * @param {number} after
 * @param {number} length
 * @param {number} pitch
 * @param {number} loudness
 */
function burst(after, length, pitch, loudness) {
  if (!audio) return;
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.getChannelData(0).set(noise.getChannelData(0).map(() => Math.random() * 2 - 1));
  }
  const source = audio.createBufferSource();
  source.buffer = noise;
  source.loop = true;
  const filter = audio.createBiquadFilter();
  filter.type = "bandpass";
  filter.frequency.value = pitch;
  fade(source, source.connect(filter), after, length, loudness);
}

/**
 * The last note rings on.
 * @param {OscillatorType} wave
 * @param {number[]} pitches
 * @param {number} gap in seconds
 * @param {number} loudness
 */
function arpeggio(wave, pitches, gap, loudness) {
  pitches.forEach((pitch, n) => {
    if (!audio) return;
    const voice = audio.createOscillator();
    voice.type = wave;
    voice.frequency.value = pitch;
    fade(voice, voice, n * gap, n === pitches.length - 1 ? 4 * gap : 1.2 * gap, loudness);
  });
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} after
 * @param {number} length
 * @param {number} loudness
 */
function fade(source, output, after, length, loudness) {
  const { context } = source;
  const start = context.currentTime + after;
  const volume = context.createGain();
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.exponentialRampToValueAtTime(QUIETEST, start + length);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

export function isSoundAwake() {
  return audio?.state === "running";
}

/** WebKit starts sound only just after a tap, and stops it again at each reload or lock. */
export function wakeSoundOnAnyTap() {
  for (const kind of ["touchend", "click", "keydown"]) addEventListener(kind, wakeSound, true);
}

export function wakeSound() {
  if (!window.AudioContext || isSoundAwake()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}
