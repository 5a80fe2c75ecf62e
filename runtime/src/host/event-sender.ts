import { inspect } from "node:util";
import type { LogEntry, RunEvent } from "../protocol/events.js";

/** Events, with each output counted as one, in one message: the receiver handles a message without pausing. */
const MESSAGE_WEIGHT = 500;
const BACKLOG_EVENTS = 50;
const MAX_QUEUED_LOGS = 10_000;
const MAX_LOG_LENGTH = 10_000;

/** Sends a run's events one message at a time. Logs that come faster than they can leave are counted, not kept. */
export class EventSender {
  readonly #send: (events: RunEvent[]) => Promise<void>;
  readonly #queue: RunEvent[] = [];
  #queuedLogs = 0;
  #droppedLogs = 0;
  #sending: Promise<void> | undefined;

  constructor(send: (events: RunEvent[]) => Promise<void>) {
    this.#send = send;
  }

  readonly emit = (event: RunEvent): void => {
    if (event.type !== "log") {
      this.#queue.push(event);
    } else if (this.#queuedLogs < MAX_QUEUED_LOGS) {
      this.#queuedLogs++;
      this.#queue.push({ ...event, entry: transferable(event.entry) });
    } else {
      this.#droppedLogs++;
    }
    this.#sending ??= this.#sendAll();
  };

  readonly drain = async (): Promise<void> => this.#sending;

  readonly backlog = (): Promise<void> | undefined => (this.#queue.length > BACKLOG_EVENTS ? this.#sending : undefined);

  async #sendAll(): Promise<void> {
    // Events of the same turn share a message.
    await Promise.resolve();
    while (this.#queue.length > 0) {
      let count = 0;
      for (let weight = 0; weight < MESSAGE_WEIGHT && count < this.#queue.length; count++)
        weight += weightOf(this.#queue[count] as RunEvent);
      const events = this.#queue.splice(0, count);
      this.#queuedLogs -= events.filter(({ type }) => type === "log").length;
      if (this.#droppedLogs > 0 && (this.#queuedLogs === 0 || this.#queue.length === 0)) {
        const message = `${this.#droppedLogs} log messages came too fast to be kept.`;
        events.push({ type: "log", entry: { level: "warn", message, origin: "logger" } });
        this.#droppedLogs = 0;
      }
      await this.#send(events);
    }
    this.#sending = undefined;
  }
}

function weightOf(event: RunEvent): number {
  if (event.type === "outputs") return event.outputs.length;
  return event.type === "log" ? 1 + event.entry.message.length / 1000 : 1;
}

/** Bounded, and a snapshot that JSON can carry. */
function transferable(entry: LogEntry): LogEntry {
  const clip = (text: string): string => (text.length > MAX_LOG_LENGTH ? `${text.slice(0, MAX_LOG_LENGTH)}…` : text);
  const plain = (value: unknown): unknown => {
    if (typeof value === "number" || typeof value === "boolean") return value;
    return clip(typeof value === "string" ? value : inspect(value, { breakLength: Infinity }));
  };
  const members =
    entry.meta && Object.entries(typeof entry.meta === "object" ? entry.meta : { value: entry.meta }).slice(0, 100);
  return {
    ...entry,
    message: clip(entry.message),
    meta: members && Object.fromEntries(members.map(([key, value]) => [key, plain(value)])),
  };
}
