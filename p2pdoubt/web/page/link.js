// The lasting link to the laptop: states come down, and numbered taps go up.
//
// A listener can count messages. One tap that picks three true cards must look like three taps
// that pick false ones, so picks cause no message: they ride on a beat that goes up regardless.

import { PATIENCE_MS, SealedLink, UNREACHABLE } from "./sealing.js";

/** @import { Intent, Reply, State } from "./types" */

const RETRY_MS = 500;
const SILENCE_MS = 5000; // The laptop sends something every 2 s.
const BEAT_MS = { choosing: 250, holding: 1000, idle: 3000 };
const RIDE_THE_BEAT = ["pick", "pick_true", "pick_rank", "put_back", "claim"];
const MOST_INTENTS = 8; // With no more than these, any request fits its padding.

/** The laptop's clock, less this page's. */
let clockOffset = 0;

/** @param {number} time on the laptop's clock */
export function secondsUntil(time) {
  return time - clockOffset - performance.now() / 1000;
}

export class Link {
  /**
   * @param {() => object} entry makes the request that lets this page in
   * @param {(state: State | null) => void} onNews also when only `isUp` has changed
   * @param {(reason: string, reply: Partial<Reply>) => void} onEnd
   */
  constructor(entry, onNews, onEnd) {
    this.entry = entry;
    this.tab = Math.random().toString(36).slice(2);
    this.onNews = onNews;
    this.onEnd = onEnd;
    this.isUp = false;
    this.taps = 0;
    this.lastIntent = 0; // This is the number of the latest tap that held an intent.
    this.attempts = 0;
    this.queue = Promise.resolve();
    this.retryTimer = 0;
    this.beatTimer = 0;
    /** @type {{intent: Intent & {moment: number}, done: (problem: string) => void}[]} */
    this.waiting = [];
    /** @type {State | null} */
    this.state = null;
    /** @type {SealedLink | null} */
    this.sealed = null;
    /** @type {EventSource | null} */
    this.source = null;
    this.hasEnded = false;
    // After a lock, a connection can be dead and still say that it is open.
    const wake = () => (document.hidden ? this.disconnect() : this.connect());
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    addEventListener("pagehide", () => this.disconnect());
    this.connect();
  }

  /** Whether the latest state takes all my taps into account. */
  get isHeard() {
    return !this.waiting.length && (this.state?.taps ?? 0) >= this.lastIntent;
  }

  /** Every connection has fresh keys. */
  async connect() {
    if (this.hasEnded) return;
    this.disconnect();
    const attempt = this.attempts;
    this.retryAfter(PATIENCE_MS);
    try {
      const sealed = await SealedLink.open();
      const reply = await sealed.ask({ ...this.entry(), tab: this.tab });
      if (attempt !== this.attempts) return;
      if (reply.status === 200) this.listen(sealed);
      else this.end("refused", reply);
    } catch {
      if (attempt === this.attempts) this.retryAfter(RETRY_MS);
    }
  }

  /** @param {SealedLink} sealed */
  listen(sealed) {
    const retry = () => {
      this.disconnect();
      this.retryAfter(RETRY_MS);
    };
    this.sealed = sealed;
    this.source = new EventSource(`/events/${sealed.id}`);
    this.source.onerror = retry;
    this.source.onmessage = ({ data }) => {
      let event;
      try {
        event = sealed.openEvent(data);
      } catch {
        return retry();
      }
      if (!event.end) this.hear(event.now, event.public, event.private);
      else if (["moved", "gone"].includes(event.end.reason))
        this.end(event.end.reason, { problem: event.end.text });
    };
  }

  /**
   * @param {number} now
   * @param {Partial<State> & {new_lines?: State["log"]}} news the public fields that have changed
   * @param {Partial<State> | null} secret is null until there is a state to show
   */
  hear(now, { new_lines, ...changed }, secret) {
    const earlierBeatMs = this.isUp ? this.beatMs : null;
    clockOffset = now - performance.now() / 1000;
    this.isUp = true;
    this.retryAfter(SILENCE_MS);
    if (new_lines) changed.log = [...(this.state?.log ?? []), ...new_lines];
    if (secret) this.state = /** @type {State} */ ({ ...this.state, ...changed, ...secret });
    if (this.beatMs !== earlierBeatMs) this.scheduleBeat();
    this.onNews(secret && this.state);
  }

  get beatMs() {
    const hand = this.state?.hand;
    if (!hand) return BEAT_MS.idle;
    return hand.may_play ? BEAT_MS.choosing : BEAT_MS.holding;
  }

  scheduleBeat() {
    clearTimeout(this.beatTimer);
    const timer = setTimeout(async () => {
      await this.flush();
      if (this.isUp && this.beatTimer === timer) this.scheduleBeat();
    }, this.beatMs);
    this.beatTimer = timer;
  }

  /** @param {number} ms */
  retryAfter(ms) {
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.connect(), ms);
  }

  disconnect() {
    clearTimeout(this.retryTimer);
    clearTimeout(this.beatTimer);
    this.source?.close();
    this.attempts += 1;
    this.sealed = null;
    this.lastIntent = 0;
    for (const { done } of this.waiting.splice(0)) done(UNREACHABLE);
    if (this.isUp) {
      this.isUp = false;
      this.onNews(null);
    }
  }

  /**
   * @param {string} reason
   * @param {Partial<Reply>} reply
   */
  end(reason, reply = {}) {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.disconnect();
    this.onEnd(reason, reply);
  }

  /**
   * A tap is never sent again, and those behind a lost one are dropped.
   * @param {Intent} intent
   * @param {number} moment of the state that it was made in
   * @returns {Promise<string>} why it was not taken, or nothing
   */
  send(intent, moment) {
    if (!this.isUp) return Promise.resolve(UNREACHABLE);
    return new Promise((done) => {
      // A pick names all the picked cards, so it replaces the one before.
      const last = this.waiting[this.waiting.length - 1];
      if (intent.do === "pick" && last?.intent.do === "pick") this.waiting.pop()?.done("");
      this.waiting.push({ intent: { ...intent, moment }, done });
      const holdsAPick = this.waiting.some((each) => RIDE_THE_BEAT.includes(each.intent.do));
      if (!holdsAPick) this.flush();
    });
  }

  /** Sends what waits, or else only says that this page is here. */
  flush() {
    const { sealed } = this;
    const batch = this.waiting.splice(0, MOST_INTENTS);
    const intents = batch.map((each) => each.intent);
    // The laptop answers each number with a state, which a page without a hand can do without.
    const wantsAnAnswer = batch.length > 0 || Boolean(this.state?.hand);
    if (wantsAnAnswer) this.taps += 1;
    const tap = wantsAnAnswer ? this.taps : 0;
    if (batch.length) this.lastIntent = tap;
    this.queue = this.queue.then(async () => {
      const problem = await this.deliver(sealed, { ask: "tap", tap, intents });
      if (problem && this.lastIntent === tap) this.lastIntent = 0;
      for (const { done } of batch) done(problem);
    });
    return this.queue;
  }

  /**
   * @param {SealedLink | null} sealed the connection that the request was made for
   * @param {object} request
   */
  async deliver(sealed, request) {
    if (!sealed || sealed !== this.sealed) return UNREACHABLE;
    const until_ms = Math.round(performance.now() + 1000 * clockOffset + PATIENCE_MS);
    try {
      return (await sealed.ask({ ...request, until_ms })).problem ?? "";
    } catch {
      if (sealed === this.sealed) this.connect();
      return UNREACHABLE;
    }
  }
}
