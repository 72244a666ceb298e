// Run by test_typescript_library.py, against the installed package.
import assert from "node:assert/strict";
import test from "node:test";
import { Client, ServerClock } from "blacklady-client";

const { SERVICE, LOSING, BREAKING, TOURNAMENT } = process.env;
const bots = Array(3).fill({ kind: "bot", level: "easy" });
const ONE_HAND = { rules: { max_hands: 1 }, seats: [{ kind: "me" }, ...bots] };

const choose = (_, { type, legal }) =>
  type === "pass" ? { cards: legal.slice(0, 3) } : { card: legal[0] };

async function guest(url) {
  const client = new Client(url);
  await client.signInAsGuest();
  return client;
}

async function take(items, count = Infinity) {
  const taken = [];
  for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}

test("lost answers repeat nothing and skip nothing", async () => {
  const [client, seqs] = [await guest(LOSING), []];
  const match = await client.post("/matches", ONE_HAND);
  const ended = await client.play(match, choose, { onEvent: ({ seq }) => seqs.push(seq) });
  assert.equal(ended.status, "finished");
  assert.deepEqual(
    seqs,
    Array.from({ length: ended.seq - match.seq }, (_, n) => match.seq + 1 + n),
  );
  assert.equal((await take(client.listAll("/matches"))).length, 1);
});

test("a set is played through lost answers, from a copy that shows another hand", async () => {
  const [client, seqs, turns] = [await guest(LOSING), [], []];
  const removed_cards = [..."23456789"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const rules = { hands_at_once: 3, max_hands: 3, removed_cards };
  const path = `/matches/${(await client.post("/matches", { ...ONE_HAND, rules })).id}`;
  const other = await client.get(path, { query: { hand: 2 } });
  assert.deepEqual([other.hand.number, other.you.prompt], [2, null]);
  await client.put(`${path}/events/read`, { seq: other.seq });
  assert.equal((await client.get(path)).you.read_seq, other.seq);
  const chooseInItsHand = (match, prompt) => {
    assert.equal(prompt.hand, match.hand.number);
    turns.push(prompt.turn);
    return choose(match, prompt);
  };
  const ended = await client.play(other, chooseInItsHand, { onEvent: ({ seq }) => seqs.push(seq) });
  const after = (start, length) => Array.from({ length }, (_, n) => start + 1 + n);
  assert.deepEqual(turns, after(0, 18));
  assert.deepEqual(seqs, after(other.seq, ended.seq - other.seq));
});

test("a program enters a tournament and plays it", async () => {
  const client = await guest(SERVICE);
  const { you } = await client.playTournament(TOURNAMENT, choose);
  assert.deepEqual([you.played, you.score], [1, 50]);
});

test("a stream resumes where it broke", async () => {
  const client = await guest(BREAKING);
  const { id } = await client.post("/matches", ONE_HAND);
  const items = await take(client.stream(`/matches/${id}/events`, 1), 3);
  assert.deepEqual(
    items.map(({ data }) => data.seq),
    [2, 3, 4],
  );
});

test("a feed is followed until its signal aborts", async () => {
  const [client, stop] = [await guest(SERVICE), new AbortController()];
  const { id } = await client.post("/matches", ONE_HAND);
  const pages = client.follow(`/matches/${id}/messages`, 0, { signal: stop.signal });
  const [{ value }] = await Promise.all([
    pages.next(),
    client.post(`/matches/${id}/messages`, { text: "Hello" }),
  ]);
  assert.equal(value.messages[0].text, "Hello");
  setTimeout(() => stop.abort(), 50);
  await assert.rejects(pages.next(), { name: "AbortError" });
});

test("a cursor past the end is reset, and the feed goes on from the true one", async () => {
  const client = await guest(BREAKING); // So a stream is resumed straight after its reset.
  const { id } = await client.post("/matches", ONE_HAND);
  const path = `/matches/${id}/messages`;
  const [stream, pages] = [client.stream(path, 50), client.follow(path, 50)];
  assert.deepEqual((await stream.next()).value, { name: "reset", data: { reset: true, cursor: 0 } });
  assert.equal((await pages.next()).value.reset, true);
  await client.post(path, { text: "Hello" });
  assert.equal((await take(stream, 1))[0].data.text, "Hello");
  assert.equal((await take(pages, 1))[0].messages[0].text, "Hello");
});

test("after a break, a feed that has grown back past the cursor is reset", async (t) => {
  const client = await guest(SERVICE);
  const path = `/matches/${(await client.post("/matches", ONE_HAND)).id}/messages`;
  await client.post(path, { text: "One" });
  const [real, realFetch] = [Date.now, fetch];

  /** The client has held cursor 1 for so long, when its connection breaks. */
  async function resetAfter(heldMs) {
    let ahead = 0;
    t.mock.method(Date, "now", () => real() + ahead);
    const lose = async () => {
      ahead = heldMs;
      throw new TypeError("The connection broke.");
    };
    t.mock.method(globalThis, "fetch", realFetch).mock.mockImplementationOnce(lose);
    const { value } = await client.follow(path, 1).next();
    t.mock.restoreAll();
    return value.reset;
  }

  assert.equal(await resetAfter(0), false);
  assert.equal(await resetAfter(3_600_000), true); // The item is not an hour old.
});

test("play goes on from a match that has gone back", async () => {
  const [client, resets] = [await guest(SERVICE), []];
  const match = await client.post("/matches", ONE_HAND);
  const prompt = { ...match.you.prompt, turn: 9 };
  const lost = { ...match, seq: 500, you: { ...match.you, prompt } };
  const ended = await client.play(lost, choose, { onReset: ({ you }) => resets.push(you.prompt.turn) });
  assert.deepEqual([ended.status, resets], ["finished", [1]]);
});

test("a list is paged, and a refusal is not repeated", async () => {
  const client = await guest(SERVICE);
  await client.post("/me/tokens");
  await client.post("/me/tokens");
  assert.equal((await take(client.listAll("/me/tokens", { query: { limit: 1 } }))).length, 3);
  const refused = client.post("/matches", { preset: "bridge" }, { onRetry: assert.fail });
  await assert.rejects(refused, { status: 400, code: "invalid_request" });
});

test("requests that are refused together renew the token once", async () => {
  const { token } = await guest(SERVICE);
  let renewals = 0;
  const renewToken = async () => ++renewals && token;
  const client = new Client(SERVICE, { token: "old", renewToken });
  await Promise.all([client.get("/me"), client.get("/me")]);
  assert.equal(renewals, 1);
});

test("the clock is the server's even after a long poll", () => {
  for (const ahead of [3_600_000, -3_600_000]) {
    const [clock, now] = [new ServerClock(), Date.now()];
    clock.note(new Date(now + ahead).toUTCString(), now);
    clock.note(new Date(now + ahead - 25_000).toUTCString(), now - 25_000);
    clock.note(null, now);
    const left = clock.secondsUntil(new Date(now + ahead + 60_000).toISOString());
    assert.ok(Math.abs(left - 60) < 5, `${left}`);
  }
});
