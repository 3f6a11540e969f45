// Sounds, made here. A browser allows none before a tap.

/** Each note: when it starts, its pitch, and how long it lasts. */
const TUNES = {
  play: {
    wave: "triangle",
    notes: [
      [0, 190, 0.07],
      [0.05, 130, 0.09],
    ],
  },
  doubt: {
    wave: "sawtooth",
    notes: [
      [0, 330, 0.12],
      [0.13, 466, 0.45],
    ],
  },
  lie: {
    wave: "sawtooth",
    notes: [
      [0, 233, 0.22],
      [0.24, 220, 0.22],
      [0.48, 165, 0.7],
    ],
  },
  true: {
    wave: "sine",
    notes: [
      [0, 659, 0.18],
      [0.12, 831, 0.18],
      [0.24, 988, 0.6],
    ],
  },
  win: {
    wave: "square",
    notes: [
      [0, 392, 0.14],
      [0.15, 523, 0.14],
      [0.3, 659, 0.14],
      [0.45, 784, 0.9],
    ],
  },
  turn: {
    wave: "sine",
    notes: [
      [0, 784, 0.15],
      [0.13, 1047, 0.3],
    ],
  },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  const out = wakeSound();
  if (out?.state !== "running") return;
  for (const [after, pitch, length] of TUNES[name].notes) {
    const [voice, volume, start] = [
      out.createOscillator(),
      out.createGain(),
      out.currentTime + after,
    ];
    voice.type = /** @type {OscillatorType} */ (TUNES[name].wave);
    voice.frequency.value = pitch;
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    voice.connect(volume).connect(out.destination);
    voice.start(start);
    voice.stop(start + length);
  }
}

export function wakeSound() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
  return audio;
}
