import { parse } from "graphql/language/parser.js";

export interface OutgoingRequest {
  /** An HTTP method in capitals, or `SOCKET_METHOD`. */
  method: string;
  url: string;
  /** Absent when there is none, or it is not text. */
  body?: string;
}

export interface WriteRules {
  allowWrites: boolean;
  allowRequests: string[];
}

/** Stands for the method of a message on a WebSocket. */
export const SOCKET_METHOD = "WS";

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

export const isWrite = ({ method, body }: OutgoingRequest): boolean =>
  !READ_METHODS.includes(method) && !(method === "POST" && body !== undefined && isGraphqlQuery(body));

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

export const mustHoldBack = (request: OutgoingRequest, rules: WriteRules): boolean =>
  !rules.allowWrites &&
  /^(http|ws)s?:/.test(request.url) &&
  isWrite(request) &&
  !rules.allowRequests.some((entry) => matches(entry, request));

const CHANGING_WORD = /[/=?&](delete|remove|destroy|unsubscribe|log-?out|sign-?out)(?=$|[/&?=]|\.php)/i;

/** A read by its method, whose address says otherwise. */
export const looksLikeChange = ({ method, url }: OutgoingRequest): boolean =>
  method === "GET" && CHANGING_WORD.test(url.replace(/^[^/]*\/\/[^/]*/, ""));
