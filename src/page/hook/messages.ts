/** Follows the messages that a page sends itself through a channel. A framework renders in slices by them. */
import { intercept, interceptConstructor } from "./intercept.ts";

/** A message that has not come by then has gone to a port that was closed, or handed to a worker. */
const DELIVERY_MS = 100;

/**
 * `cause` gives the action whose code runs now, and `onDelivery` is told of each message's. Returns a function that says
 * whether a message of an action is on its way.
 */
export function followMessages(cause: () => number, onDelivery: (by: number) => void): (action: number) => boolean {
  const now = performance.now.bind(performance);
  const peers = new WeakMap<MessagePort, MessagePort>();
  /** By the port that is to get it: the last message that was sent. */
  const sent = new Map<MessagePort, { by: number; at: number }>();
  let delivered: { event: Event; by: number } | undefined;

  const connect = (from: MessagePort, port: MessagePort): void => {
    peers.set(from, port);
    port.addEventListener("message", (event) => {
      const by = sent.get(port)?.by;
      if (by === undefined) return;
      sent.delete(port);
      delivered = { event, by };
      onDelivery(by);
    });
  };
  interceptConstructor("MessageChannel", (construct) => {
    const channel = construct() as MessageChannel;
    connect(channel.port1, channel.port2);
    connect(channel.port2, channel.port1);
    return channel;
  });
  intercept(MessagePort.prototype, "postMessage", (proceed, _, port) => {
    proceed();
    const peer = peers.get(port);
    // Schedulers listen by `onmessage`. A port with none has most likely gone to a worker or a frame.
    if (peer?.onmessage) sent.set(peer, { by: delivered?.event.eventPhase ? delivered.by : cause(), at: now() });
  });

  return (action) => [...sent.values()].some(({ by, at }) => by === action && now() - at < DELIVERY_MS);
}
