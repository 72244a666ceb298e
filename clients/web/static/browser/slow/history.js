/** The events that a player who comes back needs: this set's, and those that they have not read. */

import { load } from "../lib/connection.js";

/** How far back before the set's deal unread events are fetched. */
const MOST_EARLIER_EVENTS = 500;

/** The seats that a substitute has taken since each event. @type {WeakMap<MatchEvent, number[]>} */
const handedOver = new WeakMap();

/** Whether a seat was someone else's then. @param {MatchEvent} event @param {number} seat */
export const isFormer = (event, seat) => !!handedOver.get(event)?.includes(seat);

/** @param {MatchEvent[]} events */
function noteHandovers(events) {
  /** @type {number[]} */
  let seats = [];
  for (const event of [...events].reverse()) {
    if (seats.length) handedOver.set(event, seats);
    if (event.type === "seat_changed" && event.reason === "substituted") {
      seats = [...seats, event.seat];
    }
  }
}

/**
 * @param {import("../table/session.js").Session} session Before it runs.
 * @returns {{loaded: Promise<void>, events: MatchEvent[]}} `events` grows as the match goes on.
 */
export function followHistory(session) {
  const { hand, you, seq } = session.match;
  /** @type {MatchEvent[]} */
  const events = [];
  session.onEvents = (arrived) => {
    events.push(...arrived);
    if (arrived.some(({ type }) => type === "seat_changed")) noteHandovers(events);
  };

  async function loadEarlier() {
    if (!hand) return;
    const dealt = hand.start_seq - 1;
    const earlier = [];
    let after = Math.max(Math.min(you?.read_seq ?? dealt, dealt), dealt - MOST_EARLIER_EVENTS);
    while (after < seq) {
      const page = await load(`${session.path}/events`, session.signal, { after });
      earlier.push(...page.events.filter((event) => event.seq <= seq));
      after = page.has_more ? page.cursor : seq;
    }
    events.unshift(...earlier);
    noteHandovers(events);
  }
  return { events, loaded: loadEarlier() };
}
