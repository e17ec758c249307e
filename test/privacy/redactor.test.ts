import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { matchesRedacted } from "../../src/core/privacy/marks.ts";
import { Redactor, redact } from "../../src/core/privacy/redactor.ts";
import { SecretTexts } from "../../src/core/privacy/secret-texts.ts";
import { inProject } from "../../src/node/folder-names.ts";
import { secretsOfLogin } from "../../src/node/login.ts";
import { createProfile, removeAbandonedProfiles } from "../../src/node/profiles.ts";

const EMAIL = "ann.smith+qa@example.test";

test.each([
  [EMAIL, EMAIL.toUpperCase()],
  [EMAIL, encodeURIComponent(EMAIL)],
  [EMAIL, encodeURIComponent(encodeURIComponent(EMAIL))],
  [EMAIL, EMAIL.replace("@", "&#64;")],
  [EMAIL, btoa(EMAIL).replace(/=+$/, "")],
  [EMAIL, "ann.smith+qa"],
  ["ann.smith", "Ann Smith"],
  ["Jörg Weiß", "JÖRG WEISS"],
  ["Jörg Weiß", "J%C3%B6rg+Wei%C3%9F"],
  ["Jörg Weiß", "Jörg".normalize("NFD")],
  ["4242424242424242", "4242 4242 4242 4242"],
  ["p(a)ss\\word*", "p(a)ss\\word*"],
  ["ab1".repeat(200), "ab1".repeat(200)],
])("finds %s where a page shows %s", (secret, echo) => {
  const redactor = new Redactor([secret]);
  const redacted = redactor.redact({ name: `Hello ${echo} !` });
  expect(redacted).toEqual({ name: "Hello [redacted] !" });
  expect(redactor.redact(redacted)).toEqual(redacted);
  expect(matchesRedacted(redacted.name, `Hello ${echo} !`)).toBe(true);
});

test("finds the beginning of a secret in a text that was cut short", () => {
  expect(new Redactor([EMAIL]).redact({ message: 'button "For ann.smi…" has gone' }).message).toBe(
    'button "For [redacted]…" has gone',
  );
});

test("reads a word of a megabyte, such as a data URL", () => {
  const word = "QUJD".repeat(250_000);
  expect(new SecretTexts([EMAIL]).fromText(`${word} ${EMAIL}`).slice(word.length)).toBe(" [redacted]");
});

test("a secret that is an ordinary word leaves our own words, the origin and the path alone", () => {
  const data = {
    url: "https://admin.test/admin/users?q=admin",
    message: 'The button "Hello admin" lost focus.',
    target: { role: "button", name: "Administration for admin", selector: "#admin > button", unseen: "veiled" },
    witness: [{ key: "Enter" }, { text: "Enter it" }, { text: "admin" }],
  };
  expect(new Redactor(["admin", "button", "focus", "Enter", "veiled"]).withoutTexts(data)).toMatchObject({
    url: "https://admin.test/admin/users?q=REDACTED",
    message: 'The button "Hello [redacted]" lost focus.',
    target: { role: "button", name: "Administration for [redacted]", unseen: "veiled" },
    witness: [{ key: "Enter" }, { text: "Enter it" }, { typed: 5 }],
  });
});

test("takes out the values of a held form, and a person's choice in a list", () => {
  const step = {
    effects: [{ kind: "navigation", url: "https://a.test/?q=rash", held: true }],
    events: [{ type: "edit", chosen: ["Asthma"] }],
  };
  expect(JSON.stringify(redact(step))).not.toMatch(/rash|Asthma/);
});

test("takes absolute paths out", () => {
  const source = (file) => ({ source: { file } });
  expect(redact({ url: "/home/ann/site/a.html?b=/c", finalUrl: "file:///C:/Users/ann/a.html#top" })).toEqual({
    url: "REDACTED/a.html?b=/c",
    finalUrl: "file:///REDACTED/a.html#top",
  });
  expect(redact(source("/home/ann/shop/src/ui/Cart.vue:3"))).toEqual(source("src/ui/Cart.vue:3"));
  expect(new Redactor([], inProject).redact(source("/app/test/privacy/colours.ts:3:1"))).toEqual(
    source("test/privacy/colours.ts:3:1"),
  );
});

test("of a stored login, credentials are secrets and settings are not", () => {
  const user = encodeURIComponent(JSON.stringify({ profile: { username: "annsmith", plan: "Premium" } }));
  const state = {
    cookies: [
      { name: "sid", value: "letmein" },
      { name: "me", value: user },
      { name: "consent", value: "accepted" },
    ],
    origins: [{ indexedDB: [], localStorage: [{ name: "a", value: `["${EMAIL}", "9f8e7d6c5b4a", "dark"]` }] }],
  };
  expect(new Set(secretsOfLogin(state, { Authorization: "Bearer abcdefgh", "Accept-Language": "en-GB" }))).toEqual(
    new Set(["letmein", "annsmith", EMAIL, "9f8e7d6c5b4a", "abcdefgh"]),
  );
});

test("removes the profile of a process that has ended, and no other folder", () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const [live, left] = [createProfile(), createProfile()];
  const abandoned = left.folder.replace(`-${process.pid}-`, `-${pid}-`);
  const lookalike = `${abandoned}-backup`;
  renameSync(left.folder, abandoned);
  mkdirSync(lookalike);

  removeAbandonedProfiles();

  expect([live.folder, abandoned, lookalike].map(existsSync)).toEqual([true, false, true]);
  rmSync(lookalike, { recursive: true });
  live.remove();
  expect(existsSync(live.folder)).toBe(false);
});
