// Short names for the JSDoc types. The API's shapes come from its OpenAPI document, so a change
// to the API that would break the table fails `npm run types`.
import type { components } from "../../node_modules/.cache/blacklady-api.js";

declare global {
  type Api = components["schemas"];
  type Match = Api["Match"];
  type MatchSummary = Api["MatchSummary"];
  type MatchPath = `/matches/${string}`;
  type MatchEvent = Api["Event"];
  type Move = Api["MoveRequest"];
  type Rules = Api["Rules"];
  type Seat = Api["Seat"];
  type Hand = Api["Hand"];
  type Point = { x: number; y: number };
  type Child = Node | string | number | false | null | undefined | Child[];
  /** Draws a screen, which lasts until `signal` aborts. `argument` is the end of its address. */
  type DrawScreen = (signal: AbortSignal, argument: string) => Promise<Child>;
}
