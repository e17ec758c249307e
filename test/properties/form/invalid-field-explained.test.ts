import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, spares } = claimsAbout("invalid-field-explained");

const page = (script: string, attributes = "") => `
  <form id="signup"><p id="row"><label for="email">Email</label><input id="email" ${attributes}><span id="error"></span></p>
    <p><button type="button" id="join">Join</button></p></form><div id="summary" tabindex="-1"></div>
  <script>const mark = () => (email.ariaInvalid = true); ${script}</script>`;
const UNEXPLAINED = /Text field "Email" was marked invalid/;

violated(
  "leaving the field shows an error that is not tied to it",
  "Tab Tab",
  page(`email.onblur = () => { mark(); error.append("Required"); };`),
  UNEXPLAINED,
);

violated(
  "aria-describedby names an empty element",
  "Tab Tab",
  page("email.onblur = mark;", 'aria-describedby="error"'),
  UNEXPLAINED,
);

violated(
  "the field is rendered again as invalid",
  "Tab Tab Enter",
  page(`join.onclick = () => (row.innerHTML = "<label for=email>Email</label><input id=email aria-invalid=true>");`),
  UNEXPLAINED,
);

holds(
  "aria-errormessage is filled late",
  "Tab Tab",
  page(
    `email.onblur = () => { mark(); setTimeout(() => error.append("Required"), 300); };`,
    'aria-errormessage="error"',
  ),
);

holds(
  "the label holds the error",
  "Tab Tab",
  page(`email.onblur = () => { mark(); email.labels[0].append(" is required"); };`),
);

holds(
  "an alert beside the field speaks",
  "Tab Tab",
  page(`email.onblur = () => { mark(); error.innerHTML = "<b role=alert>Required</b>"; };`),
);

holds(
  "the browser shows its own message",
  "Tab Tab Enter",
  page("email.oninvalid = mark; join.onclick = () => signup.reportValidity();", "required"),
);

holds(
  "a focused summary names the field",
  "Tab Tab Enter",
  page(`join.onclick = () => { mark(); summary.innerHTML = "<p>Enter your email</p>"; summary.focus(); };`),
);

holds(
  "an announced summary names a field in Japanese",
  "Tab Tab Enter",
  page(
    `join.onclick = () => { mark(); summary.innerHTML = "<p role=alert>氏名を入力してください</p>"; };`,
    'aria-label="氏名"',
  ),
);

spares("the message may wait while the user types", 'Tab "a"', page("email.oninput = mark;"), /aria-invalid/);

const rangePage = (message: string, parts = `<input id="end" aria-label="Until"><p id="error" role="alert"></p>`) => `
  <fieldset><legend>Period</legend><input id="start" aria-label="Since">${parts}</fieldset>
  <button onclick="start.ariaInvalid = end.ariaInvalid = true; error.textContent = '${message}'">Apply</button>`;
const APPLY = "Tab Tab Tab Enter";
const START_UNEXPLAINED = /Text field "Since" was marked invalid/;

holds("one alert in a group speaks for all of its fields", APPLY, rangePage("Choose two days"), /Since/);

violated("the group's alert names only the other field", APPLY, rangePage("Until needs a day"), START_UNEXPLAINED);

violated(
  "the group's alert is in the other field's own box",
  APPLY,
  rangePage("Required", `<div><input id="end" aria-label="Until"><p id="error" role="alert"></p></div>`),
  START_UNEXPLAINED,
);

const login = (message: string, value = "fern") => `
  <p id="error" role="alert"></p>
  <form><p><input id="user" aria-label="User" value="${value}"></p>
    <p><input id="secret" type="password" aria-label="Password" value="moss"></p>
    <p><input type="checkbox" aria-label="Remember me"></p>
    <button type="button" onclick="user.ariaInvalid = secret.ariaInvalid = true; error.textContent = '${message}'">Go</button>
  </form>`;
const GO = "Tab Tab Tab Tab Enter";

holds("one alert says that a login's entries do not match", GO, login("Those do not match"), /User/);

violated("the login's alert names only the other field", GO, login("Wrong password"), /"User" was marked invalid/);

violated(
  "one alert does not say what an empty field of a form lacks",
  GO,
  login("Something is wrong", "").replace(`id="secret"`, `id="secret" aria-description="Eight letters"`),
  /"User" was marked invalid/,
);
