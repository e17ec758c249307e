/** Answers that a server gave, with which a held request can be answered and the server left untouched. */
import { z } from "zod";
import { originOf } from "./page-rules.ts";
import { type OutgoingRequest, routeOf } from "./write-policy.ts";

export const requestSchema = z.object({
  method: z.string().max(32),
  url: z.string(),
  body: z.string().optional(),
  isEmpty: z.boolean().optional(),
});

export const answerSchema = z.object({
  status: z.int().min(200).max(599),
  headers: z.array(z.tuple([z.string(), z.string()])),
  /** In base 64. */
  body: z.string(),
});

export const recordingSchema = z.object({ request: requestSchema, answer: answerSchema });

export type Answer = z.infer<typeof answerSchema>;
export type Recording = z.infer<typeof recordingSchema>;

const termsOf = ({ url, body = "" }: OutgoingRequest): Set<string> =>
  new Set(`${url} ${body}`.split(/[^\p{L}\p{N}_]+/u));

/** From 0 to 1: the share of their terms that two requests have in common. */
function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared / (a.size + b.size - shared);
}

/** GraphQL and JSON-RPC send every operation to one address, and name it in the body. */
const operationOf = ({ body = "" }: OutgoingRequest): string | undefined =>
  /"(?:operationName|method|action)"\s*:\s*"([^"]*)"/.exec(body)?.[1] ?? /\bmutation\b[^{]*\{\s*(\w+)/.exec(body)?.[1];

const isSameCall = (a: OutgoingRequest, b: OutgoingRequest): boolean =>
  routeOf(a) === routeOf(b) && operationOf(a) === operationOf(b);

/** A file that has nothing from the page's origin was recorded on another host or port, and serves this one too. */
export function recordingsFor(pageUrl: string, supplied: readonly Recording[] = []): readonly Recording[] {
  const origin = originOf(pageUrl);
  if (supplied.some(({ request }) => originOf(request.url) === origin)) return supplied;
  const moved = supplied.map(({ request, answer }) => ({
    request: { ...request, url: request.url.replace(/^\w+:\/\/[^/?#]*/, origin) },
    answer,
  }));
  return [...supplied, ...moved];
}

export class Recordings {
  readonly #ofFirstLoad: Recording[] = [];
  readonly #sentByFirstLoad: OutgoingRequest[] = [];
  readonly #supplied: readonly Recording[];
  readonly #used = new Set<Recording>();

  /** `supplied` are the user's own, from a HAR file or from DevTools. */
  constructor(supplied: readonly Recording[] = []) {
    this.#supplied = supplied;
  }

  get routes(): string[] {
    return [...new Set([...this.#ofFirstLoad, ...this.#supplied].map(({ request }) => routeOf(request)))];
  }

  noteSentAtStartUp(request: OutgoingRequest): void {
    this.#sentByFirstLoad.push(request);
  }

  addStartUp(recording: Recording): void {
    this.#ofFirstLoad.push(recording);
  }

  /** Each load is given the answers in the order in which they came. */
  rewind(): void {
    this.#used.clear();
  }

  /** How the server says that such a write has worked, if the first load sent one. Pages often accept no other status. */
  successOf(request: OutgoingRequest): number | undefined {
    const status = this.#ofFirstLoad.findLast((each) => isSameCall(each.request, request))?.answer.status;
    return status !== undefined && status < 300 ? status : undefined;
  }

  /**
   * The answer to the most similar request on the same route, since tokens and times differ from load to load. After a
   * key, an answer of the first load serves only the very same request. When all such answers have been given, the last
   * one stands: an earlier one may be a refusal that asks the page to try again.
   */
  answerTo(request: OutgoingRequest, isStartUp: boolean): Answer | undefined {
    const isSame = ({ request: { url, body } }: Recording): boolean => url === request.url && body === request.body;
    const terms = termsOf(request);
    const mayRepeat = !this.#isLongPoll(request);
    const [best] = [...this.#ofFirstLoad.filter((each) => isStartUp || isSame(each)), ...this.#supplied]
      .filter((each) => isSameCall(each.request, request) && (mayRepeat || !this.#used.has(each)))
      .map((each, i, all) => ({
        each,
        score: likeness(terms, termsOf(each.request)),
        turn: this.#used.has(each) ? 2 * all.length - i : i,
      }))
      .sort((a, b) => b.score - a.score || a.turn - b.turn);
    if (best) this.#used.add(best.each);
    return best?.each.answer;
  }

  /** The server left one such call of the first load unanswered. The page makes it again as soon as it has an answer. */
  #isLongPoll(request: OutgoingRequest): boolean {
    const count = (requests: OutgoingRequest[]): number => requests.filter((each) => isSameCall(each, request)).length;
    return count(this.#sentByFirstLoad) > count(this.#ofFirstLoad.map((each) => each.request));
  }
}
