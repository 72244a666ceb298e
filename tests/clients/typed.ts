// Compiled by `npm run check`, and by test_typescript_library.py against the installed package.
// It is never run. A line that is marked as an error fails the check if it compiles.
import { Client } from "blacklady-client";

declare const id: string;
const client = new Client("");

const match = await client.post("/matches", { rules: { max_hands: 1 } });
const path = `/matches/${match.id}` as const;
(await client.get(path)).seats[0].total satisfies number;
(await client.get("/tournaments/daily", { query: { date: "2026-01-01" } })).name satisfies string;
(await client.put(`/me/friends/${id}`)) satisfies null;
(await client.patch("/me", { bio: "Hello" })).bio satisfies string;
for await (const friend of client.listAll("/me/friends")) friend.player.id satisfies string;
for await (const page of client.follow(`${path}/events`)) page.match.seq satisfies number;
for await (const { name, data } of client.stream(`${path}/events`)) {
  if (name === "item" && data.type === "card_played") data.card satisfies string;
  if (name === "match") data.status satisfies string;
}

await client.post("/matches", { name: "Fridays", rules: { hands_at_once: 12, max_hands: 12 } });
const { you, open_hands, seq } = await client.get(path, { query: { hand: 3 } });
you?.waiting satisfies number[] | undefined;
open_hands[0].waiting_for satisfies number[];
await client.put(`${path}/events/read`, { seq });
for await (const { unread } of client.listAll("/matches", { query: { include: "unread" } })) {
  for (const event of unread?.events ?? []) event.seq satisfies number;
}
(await client.get("/standing-orders")).results[0].reveals satisfies string;
await client.put(`${path}/plan`, { play_equal: true, duck_when_safe: false });
await client.put(`${path}/plan`, { hand: 3, trick: 5, if_led: { C: ["duck"] } });
(await client.patch(path, { name: "Sundays" })).name satisfies string | null;
(await client.post(`${path}/nudge`)).seats satisfies number[];
(await client.post(`${path}/seats/${2}/time`)).seats[2].time_given satisfies boolean;
await client.put(`${path}/seats/${2}`, { kind: "invited", player: "ann" });
(await client.put(`${path}/stop`)).stop_votes satisfies number[];
await client.delete(`${path}/stop`);

// @ts-expect-error No such path.
client.get("/matchs");
// @ts-expect-error No such path under a match.
client.get(`/matches/${id}/hnit`);
// @ts-expect-error A plain string could be any path.
client.get(id);
// @ts-expect-error No such method on this path.
client.put(path);
// @ts-expect-error A query in the path would go unchecked.
client.get(`/tournaments/${id}?invite=x`);
// @ts-expect-error No such query parameter.
client.get("/matches", { query: { limt: 5 } });
// @ts-expect-error This route has no query.
client.get("/me", { query: { limit: 5 } });
// @ts-expect-error No such body field.
client.post("/matches", { preset: "omnibus", hnits: true });
// @ts-expect-error No such field deeper in the body.
client.post("/matches", { rules: { target: 50, max_hnads: 1 } });
// @ts-expect-error No such field in a patch.
client.patch("/me", { bio: "Hello", nmae: "Ann" });
// @ts-expect-error The wrong type of value.
client.put(`${path}/messages/read`, { seq: "1" });
// @ts-expect-error No such value.
client.post(`${path}/start`, { level: "godlike" });
// @ts-expect-error This route takes no body.
client.post(`${path}/cancel`, { reason: "busy" });
// @ts-expect-error This route needs a body.
client.post(`${path}/messages`);
// @ts-expect-error No such answer field.
(await client.get(path)).staus;
// @ts-expect-error An analysis is null until it is ready.
(await client.get(`${path}/hands/${1}/analysis`)).decisions;
// @ts-expect-error It is not a list.
client.listAll("/me");
// @ts-expect-error It is not a feed.
client.follow("/matches");
