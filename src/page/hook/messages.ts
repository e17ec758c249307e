/** Follows the messages that a page sends itself through a channel. A framework renders in slices by them. */
import { interceptConstructor, notice } from "./intercept.ts";

interface Inbox {
  port: MessagePort;
  /** For each message on its way, the action from which it descends. */
  senders: number[];
}

/**
 * `cause` gives the action whose code runs now, and `onDelivery` is told of each message's. Returns a function that says
 * whether a message of an action is on its way.
 */
export function followMessages(cause: () => number, onDelivery: (by: number) => void): (action: number) => boolean {
  /** By the port that posts to it. */
  const inboxes = new WeakMap<MessagePort, Inbox>();
  const waiting = new Set<Inbox>();
  let latest: { event: Event; by: number } | undefined;

  const connect = (from: MessagePort, port: MessagePort): void => {
    const inbox: Inbox = { port, senders: [] };
    inboxes.set(from, inbox);
    port.addEventListener("message", (event) => {
      const by = inbox.senders.shift();
      if (inbox.senders.length === 0) waiting.delete(inbox);
      if (by === undefined) return;
      latest = { event, by };
      onDelivery(by);
    });
  };
  interceptConstructor("MessageChannel", (construct) => {
    const channel = construct() as MessageChannel;
    connect(channel.port1, channel.port2);
    connect(channel.port2, channel.port1);
    return channel;
  });
  notice(MessagePort.prototype, "postMessage", (port) => {
    const inbox = inboxes.get(port);
    // A port that has no handler here has gone to a worker or a frame.
    if (!inbox?.port.onmessage) return;
    inbox.senders.push(latest?.event.eventPhase ? latest.by : cause());
    waiting.add(inbox);
  });

  return (action) => [...waiting].some(({ senders }) => senders.includes(action));
}
