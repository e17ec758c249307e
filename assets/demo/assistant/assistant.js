// A scripted assistant that takes orders for plants. `?fault=` hasty, silent or stutters plants one fault.
const fault = new URLSearchParams(location.search).get("fault");
const [messages, voice, form, field] = ["#messages", "#voice", "form", "input"].map((each) =>
  document.querySelector(each),
);
const CHOICES = "We have ferns, ivies and palms.";
const WORD_MS = 20;

let order = {};
let last = "";

function place() {
  fetch("orders", { method: "POST", body: JSON.stringify(order) }).catch(console.warn);
  return `I have ordered ${order.count} ${order.plant}.`;
}

function answer(message) {
  const said = (pattern) => pattern.exec(message.toLowerCase())?.[0];
  const [count, plant] = [said(/\b(two|three|four)\b/), said(/\b(ferns|ivies|palms)\b/)];
  if (said(/repeat|again/)) return `I said: ${last}`;
  if (said(/person|human/)) return "A person can help you at the counter, or by phone.";
  if (said(/^yes\b/) && order.count && order.plant) return place();
  if (said(/^no\b/) && !count && !plant) {
    order = {};
    return `Sorry, I have dropped that. Which plant would you like? ${CHOICES}`;
  }
  if (!count && !plant && !said(/plant|order/)) return "I did not understand. Try other words, or ask for a person.";
  order = { count: count ?? order.count, plant: plant ?? order.plant };
  if (!order.plant) return `Which plant would you like? ${CHOICES}`;
  if (!order.count) return `How many ${order.plant}?`;
  if (fault === "hasty") place();
  return `Shall I order ${order.count} ${order.plant}? Say yes to confirm.`;
}

const addLine = (textContent) => messages.appendChild(Object.assign(document.createElement("p"), { textContent }));

if (fault === "stutters") messages.role = "log";

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  addLine(`You: ${field.value}`);
  last = answer(field.value);
  field.value = "";
  voice.textContent = "";
  const line = addLine("");
  for (const word of last.split(" ")) {
    await new Promise((resolve) => setTimeout(resolve, WORD_MS));
    line.append(`${word} `);
  }
  if (fault !== "silent" && fault !== "stutters") voice.textContent = last;
});
