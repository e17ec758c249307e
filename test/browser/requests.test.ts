import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { RequestsInFlight } from "../../src/worker/cdp/requests.ts";

function network() {
  const session = new EventEmitter();
  const requests = new RequestsInFlight(session);
  let count = 0;
  /** Returns a function that answers the request. */
  const send = (url, method = "GET") => {
    const requestId = String(count++);
    session.emit("Network.requestWillBeSent", { requestId, type: "Fetch", loaderId: "1", request: { url, method } });
    return () => {
      session.emit("Network.responseReceived", { requestId, response: { mimeType: "application/json" } });
      session.emit("Network.loadingFinished", { requestId });
    };
  };
  return { requests, send };
}

test("a poll is a GET to an address that has answered since the last input, whatever its query, or its last poll again", () => {
  const { requests, send } = network();
  send("/events?since=0")();
  send("/graphql", "POST")();
  send("/events?since=7");
  send("/graphql", "POST");
  send("/orders");
  expect([requests.count, requests.polls]).toEqual([3, 1]);
  requests.forget();
  send("/events?since=0");
  expect([requests.count, requests.polls]).toEqual([1, 0]);
  send("/events?since=7");
  expect([requests.count, requests.polls]).toEqual([2, 1]);
});

test("a poll that follows one from before the input is a poll too", () => {
  const { requests, send } = network();
  send("/events")();
  const answer = send("/events");
  requests.forget();
  expect(requests.count).toBe(0);
  answer();
  send("/events");
  expect(requests.polls).toBe(1);
});

test("once polls of an address are given up, only a first request to it still counts", () => {
  const { requests, send } = network();
  send("/jobs")();
  send("/jobs?after=1");
  send("/report");
  requests.giveUpOnPolls();
  requests.forget();
  const answers = [send("/jobs"), send("/report")];
  expect(requests.count).toBe(2);
  for (const answer of answers) answer();
  send("/jobs?after=2");
  send("/report");
  expect(requests.count).toBe(1);
});
