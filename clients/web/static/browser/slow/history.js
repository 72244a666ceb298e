/** The events that a player who comes back needs: this set's, and those that they have not read. */

import { load } from "../lib/connection.js";

/** How far back before the set's deal unread events are fetched. */
const MOST_EARLIER_EVENTS = 500;

/**
 * @param {import("../table/session.js").Session} session Before it runs.
 * @returns {{loaded: Promise<void>, events: MatchEvent[]}} `events` grows as the match goes on.
 */
export function followHistory(session) {
  const { hand, you, seq } = session.match;
  /** @type {MatchEvent[]} */
  const events = [];
  session.onEvents = (arrived) => events.push(...arrived);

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
  }
  return { events, loaded: loadEarlier() };
}
