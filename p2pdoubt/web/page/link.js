// The link to the laptop: whole states come down, and numbered taps go up.

/** @import { Intent, State } from "./types" */

const PATIENCE_MS = 2500;
const RETRY_MS = 500;
const BEAT_MS = 3000;
const SILENCE_MS = 5000; // the laptop sends something every 2 s
export const UNREACHABLE = "That did not reach the laptop. Check your Wi-Fi.";

/**
 * Never fails: with no answer, the status is 0.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<{status: number, problem?: string, token?: string, trust?: string,
 *   claimable?: boolean}>}
 */
export async function post(path, body, patienceMs = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: giveUp.signal,
    });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0, problem: UNREACHABLE };
  } finally {
    clearTimeout(timer);
  }
}

/** The laptop's clock, less this page's. */
let clockOffset = 0;

/** @param {number} time on the laptop's clock */
export function secondsUntil(time) {
  return time - clockOffset - performance.now() / 1000;
}

export class Link {
  /**
   * @param {string} token
   * @param {(state: State | null) => void} onNews also when only `isUp` has changed
   * @param {(reason: string, text: string) => void} onEnd
   */
  constructor(token, onNews, onEnd) {
    this.who = { token, tab: Math.random().toString(36).slice(2) };
    this.onNews = onNews;
    this.onEnd = onEnd;
    this.isUp = false;
    this.taps = 0;
    this.failures = 0;
    this.queue = Promise.resolve();
    this.timer = 0;
    /** @type {EventSource | null} */
    this.source = null;
    this.ended = new AbortController();
    // After a lock, a connection can be dead and still say that it is open.
    const until = { signal: this.ended.signal };
    const wake = () => (document.hidden ? this.disconnect() : this.connect());
    document.addEventListener("visibilitychange", wake, until);
    addEventListener("pageshow", (event) => event.persisted && wake(), until);
    addEventListener("online", wake, until);
    addEventListener("pagehide", () => this.disconnect(), until);
    this.beat = setInterval(() => this.isUp && post("/tap", this.who), BEAT_MS);
    this.connect();
  }

  connect() {
    this.source?.close();
    const source = new EventSource(`/events?${new URLSearchParams(this.who)}`);
    this.source = source;
    this.retryAfter(this.isUp ? PATIENCE_MS : 2 * RETRY_MS);
    source.onmessage = (event) => {
      const { now, state } = JSON.parse(event.data);
      const wasUp = this.isUp;
      clockOffset = now - performance.now() / 1000;
      this.isUp = true;
      this.retryAfter(SILENCE_MS);
      if (state || !wasUp) this.onNews(state);
    };
    source.addEventListener("end", (event) => {
      const { reason, text } = JSON.parse(event.data);
      if (reason === "moved" || reason === "gone") this.end(reason, text);
    });
    source.onerror = async () => {
      const wasRefused = source.readyState === EventSource.CLOSED;
      source.close();
      this.goDown();
      this.retryAfter(RETRY_MS);
      // EventSource does not tell why.
      const answer = wasRefused ? await post("/tap", this.who) : null;
      if (answer?.status === 403) this.end("unknown", answer.problem ?? "");
    };
  }

  /** @param {number} ms */
  retryAfter(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.goDown();
      this.connect();
    }, ms);
  }

  goDown() {
    if (!this.isUp) return;
    this.isUp = false;
    this.onNews(null);
  }

  disconnect() {
    clearTimeout(this.timer);
    this.source?.close();
    this.goDown();
  }

  /**
   * @param {string} reason
   * @param {string} text
   */
  end(reason, text) {
    if (this.ended.signal.aborted) return;
    this.ended.abort();
    clearInterval(this.beat);
    this.disconnect();
    this.onEnd(reason, text);
  }

  /**
   * Taps go one at a time and are never sent again, and those behind a lost one are dropped.
   * @param {Intent} intent
   * @param {number} moment of the state that it was made in
   * @returns {Promise<string>} why it was not taken, or nothing
   */
  send(intent, moment) {
    const [tap, failures] = [++this.taps, this.failures];
    const sent = this.queue.then(async () => {
      if (!this.isUp || failures !== this.failures) return UNREACHABLE;
      const until_ms = Math.round(performance.now() + 1000 * clockOffset + PATIENCE_MS);
      const answer = await post("/tap", { ...this.who, ...intent, moment, tap, until_ms });
      if (answer.status === 0) {
        this.failures += 1;
        this.goDown();
        this.connect();
      }
      return answer.problem ?? "";
    });
    this.queue = sent.then(() => {});
    return sent;
  }
}
