import { expect, test } from "vitest";
import { withoutSecrets } from "../../src/core/privacy/url-secrets.ts";

test.each([
  ["https://ann:hunter2@a.test/", "https://REDACTED@a.test/"],
  ["https://a.test/?tab=orders&token=abc", "https://a.test/?tab=orders&token=REDACTED"],
  ["https://a.test/#access_token=abc&page=2", "https://a.test/#access_token=REDACTED&page=2"],
  ["https://a.test/?apiKey=a&X-Amz-Signature=b", "https://a.test/?apiKey=REDACTED&X-Amz-Signature=REDACTED"],
  ["https://a.test/?t=9f8e7d6c5b", "https://a.test/?t=REDACTED"],
  ["https://a.test/?to=ann%40a.test", "https://a.test/?to=REDACTED"],
  ["https://a.test/?next=%2Fx%3Fcode%3Dabc", "https://a.test/?next=REDACTED"],
  ["https://a.test/a;jsessionid=ABC", "https://a.test/a;jsessionid=REDACTED"],
  ["https://a.test/reset/0b5e2a52-7c1d-4e8f-9a3b-1c2d3e4f5a6b/edit", "https://a.test/reset/REDACTED/edit"],
  ["https://a.test/d/Zk3mQ9xT41bb/edit#Qw-7_rT2xY9", "https://a.test/d/REDACTED/edit#REDACTED"],
  ["https://a.test/password-reset/k3mq9xt4", "https://a.test/password-reset/REDACTED"],
  ["localhost:3000/in/0b5e2a527c1d4e8f9a3b", "localhost:3000/in/REDACTED"],
  ["https://a.test/#/in/eyJhbGci.eyJzdWIi.c2ln", "https://a.test/#/in/REDACTED"],
  ['link "https://a.test/?key=abc" did nothing', 'link "https://a.test/?key=REDACTED" did nothing'],
  [String.raw`a[href="\/x\?token\=abc"]`, String.raw`a[href="\/x\?token\=REDACTED"]`],
])("takes the secret out of %s", (address, clean) => {
  expect(withoutSecrets(address)).toBe(clean);
  expect(withoutSecrets(clean)).toBe(clean);
});

test.each([
  "https://a.test/products/42/blue-pot-2024?page=2&sort=price&author=ann#reviews",
  "http://localhost:6006/iframe.html?id=forms-button--primary&viewMode=story",
  "https://a.test/wiki/Windows_10_Build2/iPhone15Pro",
  "https://a.test/@ann?keyword=fern",
  "pages/checkout.html?faults=has-name,composite-arrows",
])("keeps %s, which says where the page is", (address) => {
  expect(withoutSecrets(address)).toBe(address);
});
