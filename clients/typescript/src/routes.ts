// Finds a request's route in the OpenAPI document by its path, which is written as it is sent:
// `/matches/${id}`. A path that is kept in a variable needs `as const`, or it is just a string.

import type { components, paths } from "#api";
import type { Options } from "./client.js";

type Method = "get" | "post" | "put" | "patch" | "delete";
type Json<T> = { content: { "application/json": T } };
type Nothing = Record<string, never>;

/** `T[Name]`, or never if there is none. A plain index by a generic path fails with TS2590. */
type Field<T, Name> = Name extends keyof T ? NonNullable<T[Name]> : never;

/** `/matches/{match_id}` as `/matches/${string}`. */
type Pattern<T> = T extends `${infer Head}{${string}}${infer Tail}`
  ? `${Head}${string}${Pattern<Tail>}`
  : T;

/** A path's `/` and `?` marks. They are compared too, since a `${string}` could contain more. */
type Marks<T> = T extends `${string}?${string}`
  ? "?"
  : T extends `${string}/${infer Tail}`
    ? `/${Marks<Tail>}`
    : "";

type Route<Full, Template = keyof paths> = Full extends keyof paths
  ? Full
  : Template extends unknown
    ? [Full, Marks<Full>] extends [Pattern<Template>, Marks<Template>]
      ? Template
      : never
    : never;

type Operation<M extends Method, P extends string> = Field<Field<paths, Route<`/api/v1${P}`>>, M>;

/** An answer with no content, or one that is not ready yet (202), is null. */
type Success<Responses> = {
  [Status in keyof Responses]: Status extends 202 | 204
    ? null
    : Responses[Status] extends Json<infer Content>
      ? Content
      : never;
}[keyof Responses];

export type Answer<M extends Method, P extends string> = Success<
  Field<Operation<M, P>, "responses">
>;

/** `P` itself if it has a route that answers with a `Kind`. Otherwise, the compiler's error message. */
export type Path<M extends Method, P extends string, Kind = unknown> = P extends unknown
  ? [Extract<Answer<M, P>, Kind>] extends [never]
    ? `No such route for ${M}`
    : P
  : never;

type OrNothing<T> = [T] extends [never] ? Nothing : T;

export type Body<M extends Method, P extends string> = OrNothing<
  Field<Field<Field<Operation<M, P>, "requestBody">, "content">, "application/json">
>;

export type Query<M extends Method, P extends string> = OrNothing<
  Field<Field<Operation<M, P>, "parameters">, "query">
>;

export type OptionsOf<M extends Method, P extends string> = Options & {
  query?: Query<M, P>;
};

/** A body may be left out only if all of its fields may be. */
export type BodyAndOptions<M extends Method, P extends string> =
  Nothing extends Body<M, P>
    ? [body?: Body<M, P>, options?: OptionsOf<M, P>]
    : [body: Body<M, P>, options?: OptionsOf<M, P>];

export type ListPath<P extends string> = Path<"get", P, { next_cursor: string | null }>;
export type FeedPath<P extends string> = Path<"get", P, { has_more: boolean }>;

type Result<Page> = Page extends { results: (infer T)[] } ? T : never;

export type Item<P extends string> = Result<Answer<"get", P>>;

/** A feed's page has one array, under a name of its own. */
type FeedItem<Page> = Extract<Page[keyof Page], unknown[]>[number];

export type Frame<P extends string> =
  | { name: "item"; data: FeedItem<Answer<"get", P>> }
  | { name: "reset"; data: { reset: true; cursor: number } }
  | (Answer<"get", P> extends { match: unknown }
      ? { name: "match"; data: components["schemas"]["Match"] }
      : never);
