/** One visit to a match: follows its events, sends the viewer's moves, and says what to draw. */

import { api } from "../lib/api.js";
import { follow, HIDDEN_PAUSE_MS, persist } from "../lib/connection.js";
import { recall, remember } from "../lib/storage.js";
import { complain, toast } from "../lib/toast.js";
import { anticipate } from "./advance.js";
import { isOver } from "./names.js";
import { Playback } from "./playback.js";

/** @type {{hand: number, shooter: number, revokes: number[], resets: number[]}} */
export const NO_NEWS = { hand: 0, shooter: -1, revokes: [], resets: [] };

export class Session {
  /**
   * The last move made here. It shows at once, before the server confirms it.
   * @type {Move | null}
   */
  #move = null;
  /** @type {((match: Match, event?: MatchEvent) => void)[]} */
  #watchers = [];
  #playback;
  #lastEventAt = Date.now();
  /**
   * The first card that the server played out, while the rest of that hand is being shown.
   * @type {Api["CardPlayedEvent"] | null}
   */
  playingOut = null;
  /** What the events said of the last hand scored, which the view no longer holds. */
  news = NO_NEWS;

  /** @param {Match} match @param {AbortSignal} signal */
  constructor(match, signal) {
    /** @type {MatchPath} */
    this.path = `/matches/${match.id}`;
    this.signal = signal;
    this.#playback = new Playback(match, (event) => this.#show(event), signal);
  }

  /** The match as the viewer should see it now, which may be a few moves behind the server. */
  get match() {
    const { shown } = this.#playback;
    return this.#move ? anticipate(shown, this.#move) : shown;
  }

  /** @param {(match: Match, event?: MatchEvent) => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** Runs until the visit ends, or the server refuses to show the match any longer. */
  run() {
    this.#tell();
    this.#resend();
    return follow(
      `${this.path}/events`,
      this.match.seq,
      this.signal,
      (page) => this.#playback.receive(page),
      () => this.#hiddenPauseMs(),
    );
  }

  /** A hidden tab's title tells of a turn, so it asks often in lively play or on a short clock. */
  #hiddenPauseMs() {
    const match = this.#playback.latest;
    if (!match.you || isOver(match)) return HIDDEN_PAUSE_MS;
    const turnMs = 1000 * (match.turn_seconds ?? Infinity);
    const paceMs = Math.min(Date.now() - this.#lastEventAt, turnMs);
    return Math.min(Math.max(1000, paceMs / 20), HIDDEN_PAUSE_MS);
  }

  /**
   * With its `turn`, a move is harmless to send again, so it is sent until it arrives.
   * @param {Move} choice
   */
  async move(choice) {
    const prompt = this.match.you?.prompt;
    if (!prompt) return;
    const move = { ...choice, turn: prompt.turn };
    this.#move = move;
    this.#tell();
    try {
      await this.#deliver(move, () => api.post(`${this.path}/moves`, move));
    } catch (error) {
      if (this.#move === move) this.#move = null;
      this.#tell();
      complain(error);
    }
  }

  /** Takes every trick that is left. Like a move, it is sent until it arrives. */
  async claim() {
    const turn = this.match.you?.prompt?.turn;
    if (!turn) return;
    await this.#deliver({ turn }, () => api.post(`${this.path}/claim`, { turn })).catch(complain);
  }

  /** @param {{turn: number}} body @param {() => Promise<unknown>} send */
  async #deliver(body, send) {
    const unsent = this.#unsentKey;
    remember(unsent, body);
    try {
      // Leaving the screen does not take back a card that was played.
      await persist(send, new AbortController().signal);
    } finally {
      if (recall(unsent)?.turn === body.turn) remember(unsent, null);
    }
  }

  /** Where this seat's move is kept until the server has answered, in case the page is closed. */
  get #unsentKey() {
    return `unsent.${this.match.id}.${this.match.you?.seat}`;
  }

  #resend() {
    const move = recall(this.#unsentKey);
    if (!move) return;
    remember(this.#unsentKey, null);
    if (move.turn !== this.match.you?.prompt?.turn) return;
    toast("Your last move had not reached the server, so it is being sent again.");
    if (move.type) this.move(move);
    else this.claim(); // A claim's body is only its turn.
  }

  /** @param {MatchEvent} [event] */
  #show(event) {
    if (event) this.#lastEventAt = Date.now();
    if (event?.type === "card_played" && event.played_out) this.playingOut ??= event;
    else if (event?.type !== "trick_ended") this.playingOut = null;
    if (event?.type === "moon_shot") {
      this.news = { ...NO_NEWS, hand: this.match.hand?.number ?? 0, shooter: event.seat };
    } else if (event?.type === "hand_scored") {
      this.news = { ...event, shooter: event.moon ? this.news.shooter : -1 };
    }
    this.#tell(event);
  }

  /** @param {MatchEvent} [event] */
  #tell(event) {
    if (this.signal.aborted) return;
    const { match } = this;
    for (const watcher of this.#watchers) watcher(match, event);
  }
}
