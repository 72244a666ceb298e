/** Bots move at once. This shows their moves one by one, at a pace that a person can follow. */

import { pauseFactor } from "../lib/motion.js";
import { secondsUntil, sleep } from "../lib/time.js";
import { advance, isElsewhere } from "./advance.js";

const TOO_FAR_BEHIND = 100;
const SHORT_OF_TIME_SECONDS = 20;

/** How long each kind of event has the table to itself, in ms. @type {Partial<Record<MatchEvent["type"], number>>} */
const STAGE_MS = {
  hand_dealt: 600,
  passes_received: 1500,
  trick_ended: 520,
  moon_shot: 2200,
  hand_scored: 2200,
};
const CARD_MS = 620;
const FULL_TRICK_MS = 1050;
const OWN_PASS_MS = 550;
/** Cards that the server plays out involve no choice, so they are shown quickly. */
const PLAYED_OUT_MS = 170;

export class Playback {
  /** Events, each batch followed by the server's view after it. @type {(MatchEvent | Match)[]} */
  #queue = [];
  #running = false;
  #busyUntil = 0;

  /**
   * @param {Match} match
   * @param {(event?: MatchEvent) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(match, onChange, signal) {
    this.shown = match;
    this.latest = match;
    this.onChange = onChange;
    this.signal = signal;
  }

  /** @param {Api["EventsFeed"]} page */
  receive({ events, match, has_more }) {
    if (match.seq < this.latest.seq) return; // A look at another hand has overtaken it.
    const hadSkipped = events.length > 0 && events[0].seq <= this.latest.seq;
    this.latest = match;
    this.#queue.push(...events, match);
    if (has_more || hadSkipped || this.#queue.length > TOO_FAR_BEHIND) this.#queue = [match];
    if (!this.#running) this.#run();
  }

  /** Shows another of the server's views at once. @param {Match} match */
  jumpTo(match) {
    [this.latest, this.#queue, this.#busyUntil] = [match, [], 0];
    this.#show(match);
  }

  async #run() {
    this.#running = true;
    while (this.#queue.length && !this.signal.aborted) {
      const [next] = this.#queue;
      const wait = this.#takesTheStage(next) ? this.#busyUntil - performance.now() : 0;
      if (wait > 0) await sleep(wait);
      else this.#show(next);
    }
    this.#running = false;
  }

  /**
   * In a set, the other hands' events pass unseen, and a view of another hand waits its turn.
   * @param {MatchEvent | Match} next
   */
  #takesTheStage(next) {
    const { hand } = this.shown;
    if (document.hidden) return false;
    if (!("type" in next)) return next.hand?.number !== hand?.number;
    return (
      !isElsewhere(this.shown, next) || (next.type === "hand_dealt" && hand?.phase === "scored")
    );
  }

  /** @param {MatchEvent | Match} next */
  #show(next) {
    this.#queue.shift();
    if ("type" in next) {
      this.shown = advance(this.shown, next);
      if (!isElsewhere(this.shown, next)) {
        this.#busyUntil = performance.now() + this.#stageMs(next) * this.#factor();
      }
      this.onChange(next);
    } else {
      this.shown = next;
      this.onChange();
    }
  }

  /** @param {MatchEvent} event */
  #stageMs(event) {
    const { rules, hand, you } = this.shown;
    if (event.type === "cards_passed") return event.seat === you?.seat ? OWN_PASS_MS : 0;
    if (event.type !== "card_played") return STAGE_MS[event.type] ?? 0;
    if (event.played_out) return PLAYED_OUT_MS;
    if (hand?.trick?.cards.length === rules.players) return FULL_TRICK_MS;
    return CARD_MS * Math.min(1, Math.sqrt(4 / rules.players));
  }

  /** Scales the pauses, so that playback does not use up the viewer's clock or fall behind. */
  #factor() {
    const { you, seats } = this.latest;
    const deadline = you && seats[you.seat].deadline;
    const pressed = deadline && secondsUntil(deadline) < SHORT_OF_TIME_SECONDS;
    const behind = this.#queue.length > 8 * seats.length;
    return Math.min(pauseFactor(), pressed || behind ? 0.2 : Infinity);
  }
}
