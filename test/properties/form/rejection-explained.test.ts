import { claimsAbout } from "../../support/claims.ts";

const { violated, forReview, holds, spares } = claimsAbout("rejection-explained");

const native = (script: string) => `
  <form id="signup"><p><label>Email <input id="email" required></label></p><button>Join</button></form><div id="summary"></div>
  <script>${script}</script>`;
const scripted = (script: string, attributes = "") => `
  <form id="signup" novalidate>
    <label for="email">Email</label><input id="email" ${attributes}><span id="error"></span>
    <label for="city">City</label><input id="city" value="Oslo">
    <button>Join</button>
  </form><div id="summary" tabindex="-1"></div>
  <script>signup.onsubmit = (event) => { event.preventDefault(); ${script} };</script>`;
const shows = `error.append("Enter it like ", "ann@example.com", ".");`;

violated(
  "the browser's message is suppressed with nothing in its place",
  "Tab Tab Enter",
  native("email.oninvalid = (event) => event.preventDefault();"),
  /browser's message was suppressed/,
  { basis: "wcag", wcag: ["3.3.1"] },
);

violated(
  "error text appears in a flat form and is tied to nothing",
  "Tab Enter",
  scripted(shows),
  /beside text field "Email"/,
);

violated(
  "focus goes back to a filled field whose error is not tied to it",
  "Tab ×3 Enter",
  scripted(`${shows} email.focus();`, 'value="ann"'),
  /not tied to the field/,
);

violated(
  "checkValidity shows no bubble",
  "Tab Enter",
  scripted(`if (!signup.checkValidity()) { ${shows} }`, "required"),
  /not tied to the field/,
);

forReview(
  "the error is a polite region that arrives already filled",
  "Tab Enter",
  scripted(`error.innerHTML = "<span role=status>Required</span>";`),
  /"Required" appeared/,
);

holds("the browser shows its own message", "Tab Tab Enter", native(""));

holds(
  "an alert takes the place of the browser's message",
  "Tab Tab Enter",
  native(
    `email.oninvalid = (event) => { event.preventDefault(); summary.innerHTML = "<p role=alert>Enter your email</p>"; };`,
  ),
);

holds(
  "an error made of several text nodes describes the field",
  "Tab Enter",
  scripted(shows, 'aria-describedby="error"'),
);

holds("the error is a second label", "Tab Enter", scripted(`error.innerHTML = "<label for=email>Required</label>";`));

holds(
  "a summary takes focus",
  "Tab Enter",
  scripted(`${shows} summary.innerHTML = "<h2>There is a problem</h2>"; summary.focus();`),
);

spares(
  "a form that was accepted and reset has not been refused",
  'Tab "ann" Enter',
  native(`signup.onsubmit = (event) => {
    event.preventDefault();
    email.blur(); signup.reset(); signup.checkValidity(); signup.querySelector("button").focus();
  };`),
  /Join, button/,
);

violated(
  "an announcement says that something is wrong, and not what",
  "Tab Enter",
  scripted(`${shows} summary.innerHTML = "<p role=alert>Not sent</p>";`, "required"),
  /not tied to the field/,
);

spares(
  "help that opens beside an invalid field is no refusal",
  "Tab Tab Enter",
  `<form><input aria-label="Email" aria-invalid="true"><details><summary>Why?</summary><p>We send your receipt there</p></details></form>`,
  /We send your receipt/,
);

spares(
  "thanks beside an empty optional field are no error",
  "Tab Enter",
  scripted(`error.append("Thank you"); summary.innerHTML = "<p role=alert>Sent</p>";`),
  /Sent/,
);

violated(
  "the error stresses the field's name, which is all of it that is read with the field",
  "Tab Tab Tab Enter",
  scripted(`error.innerHTML = "An <b>email</b> is required";`),
  /"An email is required" appeared/,
);

holds(
  "an announced error stresses the field's name",
  "Tab Enter",
  scripted(`error.innerHTML = "An <b>email</b> is required";`, "required").replace(
    'id="error"',
    'id="error" role="alert"',
  ),
);

violated(
  "the field's name and its error are two elements side by side",
  "Tab Enter",
  scripted(`error.innerHTML = "<b>Email</b> <span>is required</span>";`),
  /not tied to the field/,
);

holds(
  "two errors are second labels, in a word that another field's name has",
  "Tab Enter",
  `<form id="signup" novalidate>
    <p><label for="first">First name</label><input id="first"><label for="first" class="error"></label></p>
    <p><label for="last">Last name</label><input id="last"><label for="last" class="error"></label></p>
    <p><label>City (required) <input value="Oslo"></label></p><button>Join</button>
  </form><script>signup.onsubmit = (event) => {
    event.preventDefault();
    for (const error of document.querySelectorAll(".error")) error.textContent = "Required";
  };</script>`,
);

const required = (error: string) => `<form id="signup" novalidate>
    <p><label for="first">Name (required)</label><input id="first" required>${error}</p>
    <p><label for="last">Email (required)</label><input id="last" required>${error}</p><button>Join</button>
  </form><script>signup.onsubmit = (event) => {
    event.preventDefault();
    for (const icon of document.querySelectorAll("i")) icon.hidden = false;
    for (const error of document.querySelectorAll("span")) error.textContent = "Required";
  };</script>`;

violated("each error is a word that its field's name had already", "Tab Enter", required("<span></span>"), /not tied/);

holds(
  "such an error is announced, and the sign beside it is not",
  "Tab Enter",
  required('<i hidden>⚠</i> <span role="alert"></span>'),
);
