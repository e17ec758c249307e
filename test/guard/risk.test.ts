import { expect, test } from "vitest";
import { readAssignment, withChanges } from "../../src/core/guard/cookies.ts";
import { Recordings, recordingsFor } from "../../src/core/guard/recordings.ts";
import { riskOfAddress, riskOfMarkup, riskOfName } from "../../src/core/guard/risk.ts";

test.each([
  ["Delete all", "delete"],
  ["Konto löschen", "delete"],
  ["Удалить", "delete"],
  ["削除する", "delete"],
  ["Se déconnecter", "log-out"],
  ["End session", "log-out"],
  ["Place your order", "pay"],
  ["Resend code", "send"],
  ["Deleted items", undefined],
  ["Paypal", undefined],
  ["Sender", undefined],
  ["Ajustes del sitio", undefined],
  ["Checkout", undefined],
])("a link named %j has the risk %j", (name, risk) => {
  expect(riskOfName(name, true)).toBe(risk);
});

test("a word that may be a page's name counts on a button", () => {
  expect(riskOfName("Checkout", false)).toBe("pay");
});

test.each([
  ["/items/7/delete", "delete"],
  ["/api/deleteUser?id=1", "delete"],
  ["/post.php?action=remove_item", "delete"],
  ["/konto/l%C3%B6schen", "delete"],
  ["/auth/sign-out", "log-out"],
  ["/items/7/delete.json", "delete"],
  ["/items/7/delete.js", "delete"],
  ["/admin/deleteuser.php?id=7", "delete"],
  ["/mail/deleted.php", undefined],
  ["/scripts/delete.js", undefined],
  ["/icons/delete.svg", undefined],
  ["/docs/removed-features", undefined],
  ["/search?q=delete", undefined],
  ["/orders?deleted=false&100%", undefined],
  ["/files/9f3del4a77b0c1", undefined],
])("the address %s has the risk %j", (path, risk) => {
  expect(riskOfAddress(`https://send.shop.test${path}`)).toBe(risk);
});

test("an id or an icon tells what an unnamed control does", () => {
  expect(["id=logoutButton", "fa fa-trash-alt", "order-2 combine"].map(riskOfMarkup)).toEqual([
    "log-out",
    "delete",
    undefined,
  ]);
});

test("cookies that a script sets and removes change the header", () => {
  const changes = ["cart=; Max-Age=0", "old=1; expires=Thu, 01 Jan 1970 00:00:00 GMT", "consent=a=b; path=/"];
  expect(withChanges("cart=3; id=7; old=0; consent=none", new Map(changes.map(readAssignment)))).toBe(
    "id=7; consent=a=b",
  );
});

test("a load gets the answer to the most similar request, and a key only that to the same one", () => {
  const request = (body: string) => ({ method: "POST", url: "https://shop.test/rpc", body });
  const recordings = new Recordings();
  const bodies = ['{"method":"list","of":"plants","at":1}', '{"method":"list","of":"pots","at":2}'];
  for (const body of bodies)
    recordings.addStartUp({ request: request(body), answer: { status: 200, headers: [], body } });
  const later = request('{"method":"list","of":"pots","at":9}');
  expect(recordings.answerTo(later, true)?.body).toBe(bodies[1]);
  expect(recordings.answerTo(later, false)).toBeUndefined();
  expect(recordings.answerTo(request(bodies[0]), false)?.body).toBe(bodies[0]);
  expect(recordings.answerTo(request('{"method":"drop","of":"pots"}'), true)).toBeUndefined();
});

test("a request that is repeated gets its answers in their order, and then the last one", () => {
  const request = { method: "POST", url: "https://shop.test/rpc", body: '{"method":"list"}' };
  const recordings = new Recordings();
  for (const status of [409, 200]) recordings.addStartUp({ request, answer: { status, headers: [], body: "" } });
  expect([1, 2, 3, 4].map(() => recordings.answerTo(request, true)?.status)).toEqual([409, 200, 200, 200]);
});

test("a long poll gets each answer once in a load, and then waits", () => {
  const poll = (since) => ({ method: "POST", url: "https://shop.test/poll", body: `{"since":${since}}` });
  const recordings = new Recordings();
  for (const since of [0, 1]) recordings.noteSentAtStartUp(poll(since));
  recordings.addStartUp({ request: poll(0), answer: { status: 200, headers: [], body: "news" } });
  for (const _ of ["a load", "the next"]) {
    recordings.rewind();
    expect([0, 1, 0].map((since) => recordings.answerTo(poll(since), true)?.body)).toEqual([
      "news",
      undefined,
      undefined,
    ]);
  }
});

test("recordings from another host serve the page's, unless it has its own", () => {
  const post = (url: string) => ({ method: "POST", url });
  const recorded = (url: string) => ({ request: post(url), answer: { status: 200, headers: [], body: url } });
  const answerAmong = (...urls: string[]) =>
    new Recordings(recordingsFor("http://localhost:3000/cart", urls.map(recorded))).answerTo(
      post("http://localhost:3000/save"),
      false,
    )?.body;
  expect(answerAmong("https://staging.test/save")).toBe("https://staging.test/save");
  expect(answerAmong("https://other.test/save", "http://localhost:3000/search")).toBeUndefined();
});
