import { expect, test } from "vitest";
import { endpointOf, isWrite, KnownReads, mustHoldBack } from "../../src/core/guard/write-policy.ts";

const url = "https://shop.test/api/search?q=1";

test.each([
  [{ query: "{ me { name } }" }, false],
  [{ query: "# mutation\nquery mutation { mutation }", variables: {} }, false],
  [[{ query: "{ a }" }, { query: "{ b }" }], false],
  [{ query: "query A { a } mutation B { b }", operationName: "A" }, false],
  [{ query: "query A { a } mutation B { b }", operationName: "B" }, true],
  [{ query: "query A { a } mutation B { b }" }, true],
  [{ query: "fragment F on T { a } mutation { b { ...F } }" }, true],
  [[{ query: "{ a }" }, { query: "mutation { b }" }], true],
  [{ query: "red shoes" }, true],
  [{ title: "My saved query", query: "{ a }" }, true],
  [{ extensions: { persistedQuery: { sha256Hash: "abc" } } }, true],
  [[], true],
  [null, true],
])("a POST of %j is a write: %j", (body, expected) => {
  expect(isWrite({ method: "POST", url, body: JSON.stringify(body) })).toBe(expected);
});

test.each([
  ["/api/search", true],
  ["api/search", true],
  ["  post   /api/search ", true],
  ["https://shop.test/api/search", true],
  ["shop.test/api/*", true],
  ["*/search", true],
  ["/api/search?q=*", true],
  ["PUT /api/search", false],
  ["/api", false],
  ["/api/search?q=2", false],
  ["https://other.test/api/search", false],
  ["/api/search*search", false],
  ["", false],
])("%j allows a POST to /api/search: %j", (entry, expected) => {
  expect(mustHoldBack({ method: "POST", url }, { allowWrites: false, allowRequests: [entry] })).toBe(!expected);
});

test("an endpoint has no query and no password", () => {
  expect(endpointOf("https://me:secret@shop.test/a?token=1#b")).toBe("https://shop.test/a");
});

test("a poll goes on after a risky key, and a new read does not", () => {
  const reads = new KnownReads();
  const isHeld = (path: string, holdsReads: boolean) =>
    reads.isHeld({ method: "GET", url: `https://shop.test${path}` }, holdsReads);
  expect([isHeld("/news?_=1700000000000", false), isHeld("/item?id=1", false)]).toEqual([false, false]);
  expect([isHeld("/news?_=1700000009999", true), isHeld("/item?id=2", true), isHeld("/item?id=2", true)]).toEqual([
    false,
    true,
    true,
  ]);
});
