// The extension API as the panel sees it, over one stored run. The test defines `stored` before this.
const event = (listeners = []) => ({ addListener: (listener) => listeners.push(listener), listeners });
const { settings } = stored;
const record = { id: "run", tabId: 1, kind: "explore", status: "ended", startedAt: "2030-01-01T12:00:00Z", settings };
const items = {};
const onChanged = event();

const replies = {
  listRuns: () => [{ ...record, result: stored.result }],
  getEvidence: ({ findingId }) => stored.evidence.find((evidence) => evidence.findingId === findingId),
  getTimeline: () => stored.timeline,
};

function connect() {
  const onMessage = event();
  function postMessage({ id, command }) {
    const answer = replies[command.command];
    const message = answer ? { id, reply: answer(command) } : { id, error: "There is no worker here." };
    setTimeout(() => onMessage.listeners[0](message));
  }
  return { onMessage, onDisconnect: event(), postMessage };
}

async function set(changes) {
  Object.assign(items, changes);
  for (const listener of onChanged.listeners) listener(changes);
}

globalThis.browser = globalThis.chrome = {
  runtime: {
    id: "stand-in",
    connect,
    onMessage: event(),
    sendMessage: async () => false,
    getURL: (file) => `/${file}`,
    getManifest: () => ({ version: "0", permissions: ["debugger"] }),
  },
  storage: { local: { get: async () => items, set, remove: (key) => set({ [key]: undefined }), onChanged } },
  devtools: {
    inspectedWindow: { tabId: 1, eval: async (code) => (code === "location.href" ? stored.result.url : null) },
    network: { onNavigated: event(), onRequestFinished: event(), getHAR: (reply) => reply({ entries: [] }) },
    panels: { themeName: "default" },
  },
};
