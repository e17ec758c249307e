import { parse } from "graphql/language/parser.js";
import { isStaticFile, riskOfAddress } from "./risk.ts";

export interface OutgoingRequest {
  /** An HTTP method in capitals, or `SOCKET_METHOD`. */
  method: string;
  url: string;
  /** Absent when there is none, or it is not text. */
  body?: string;
  /** It is known to have no body. */
  isEmpty?: boolean;
}

export interface WriteRules {
  allowWrites: boolean;
  allowRequests: string[];
}

/** Stands for the method of a message on a socket, a transport or a data channel. */
export const SOCKET_METHOD = "WS";

/** Stands for the method of a change inside the browser. Its address is the name of the store or the worker. */
export const CHANGE_METHOD = "CHANGE";

const READ_METHODS = ["GET", "HEAD", "OPTIONS"];
/** With any other field, it may be a query that is being saved and not asked. https://graphql.github.io/graphql-over-http/ */
const GRAPHQL_FIELDS = ["query", "operationName", "variables", "extensions"];

function isQueryOperation(request: object): boolean {
  const { query, operationName } = request as Record<string, unknown>;
  if (typeof query !== "string" || Object.keys(request).some((field) => !GRAPHQL_FIELDS.includes(field))) return false;
  const operations = parse(query, { noLocation: true })
    .definitions.filter((definition) => definition.kind === "OperationDefinition")
    .filter(({ name }) => !operationName || name?.value === operationName);
  return operations.length > 0 && operations.every(({ operation }) => operation === "query");
}

function isGraphqlQuery(body: string): boolean {
  try {
    const batch = [JSON.parse(body)].flat();
    return batch.length > 0 && batch.every(isQueryOperation);
  } catch {
    return false;
  }
}

/** A query string can override the method, as JSONP clients do, or hold a GraphQL mutation. */
function asksForWrite(url: string): boolean {
  const parameters = URL.parse(url)?.searchParams;
  return (
    /^(post|put|patch|delete)$/i.test(parameters?.get("_method") ?? "") ||
    /^\s*mutation(\s+\w+)?\s*(\{|\(\s*\$)/.test(parameters?.get("query") ?? "")
  );
}

export const isWrite = ({ method, url, body }: OutgoingRequest): boolean =>
  READ_METHODS.includes(method)
    ? asksForWrite(url)
    : !(method === "POST" && body !== undefined && isGraphqlQuery(body));

/** Origin and path. A query may hold secrets, and would make every request an endpoint of its own. */
export const endpointOf = (url: string): string => url.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");

/** Not a regular expression, whose backtracking a page could make endless with a long URL. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

function matches(entry: string, request: OutgoingRequest): boolean {
  const [, method, pattern = ""] = /^(?:([a-z]+)\s+)?(.*)$/is.exec(entry.trim()) ?? [];
  if (method && method.toUpperCase() !== request.method) return false;
  const { protocol, host, pathname, search } = new URL(request.url);
  const path = pathname + (pattern.includes("?") ? search : "");
  const spellings = [`${protocol}//${host}${path}`, host + path, path, path.slice(1)];
  return pattern !== "" && spellings.some((spelling) => matchesWildcards(pattern, spelling));
}

export const isAllowedRequest = (request: OutgoingRequest, rules: WriteRules): boolean =>
  rules.allowWrites || rules.allowRequests.some((entry) => matches(entry, request));

/** Some writes get to the server, so a key that is pressed again may change data again. */
export const allowsSomeWrites = (rules: Pick<WriteRules, "allowWrites" | "allowRequests">): boolean =>
  rules.allowWrites || rules.allowRequests.length > 0;

/** A write, or a read whose address says otherwise. With `holdsReads`, any request but that for a static file. */
export const mayChangeData = (request: OutgoingRequest, holdsReads = false): boolean =>
  /^(http|ws)s?:/.test(request.url) &&
  (isWrite(request) || (holdsReads && !isStaticFile(request.url)) || riskOfAddress(request.url) !== undefined);

export const mustHoldBack = (request: OutgoingRequest, rules: WriteRules, holdsReads = false): boolean =>
  mayChangeData(request, holdsReads) && !isAllowedRequest(request, rules);

/**
 * It opens a socket or is a message on one, by a protocol that uses POST for that: Engine.IO, which is under Socket.IO,
 * or SignalR. The answer holds for one connection only, so no recording can stand in for it.
 */
export function isSocketOverHttp({ method, url }: OutgoingRequest): boolean {
  const address = method === "POST" ? URL.parse(url) : null;
  if (!address) return false;
  const { pathname, searchParams: query } = address;
  const isEngineIo = query.has("EIO") && query.get("transport") === "polling";
  return isEngineIo || (pathname.endsWith("/negotiate") && query.has("negotiateVersion"));
}

const HEARTBEAT = /^(\d|.{0,20}\b(p[io]ng|heart-?beat|keep-?alive)\b.{0,40})$/is;

export const isHeartbeat = ({ body = "" }: OutgoingRequest): boolean => HEARTBEAT.test(body);

/** It keeps a connection or a login alive. */
export const isUpkeep = (request: OutgoingRequest): boolean =>
  isHeartbeat(request) ||
  /\/(token|(token|session|auth)[/_-]?(refresh|renew)|(refresh|renew)([_-]?(token|session))?|heart-?beat|keep-?alive)\/?$/i.test(
    endpointOf(request.url),
  ) ||
  /\bgrant_type\W{1,4}refresh_token\b/.test(request.body ?? "");

/** The reads that a page has made with no risky key pressed. Making one again, as a poll does, is as harmless. */
export class KnownReads {
  readonly #addresses = new Set<string>();

  /** Notes the request, and tells whether the hold on reads applies to it. */
  isHeld({ method, url }: OutgoingRequest, holdsReads = false): boolean {
    // A time in the query only defeats caches.
    const address = `${method} ${url.replace(/=\d{13}(?=&|$)/, "=")}`;
    if (!holdsReads) this.#addresses.add(address);
    return holdsReads && !this.#addresses.has(address);
  }
}

/** The same for requests that differ only in their query, or in the ids in their path. */
export const routeOf = ({ method, url }: OutgoingRequest): string =>
  `${method} ${endpointOf(url).replace(/(?<=[^/]\/)(\d+|[\da-f-]{16,})(?=\/|$)/gi, "*")}`;
