import { strictJson } from "./json/strict-json.js";

/** One result of a resolver, serialised at most once however many outputs take it. */
export class Result {
  readonly #value: unknown;
  #json: Buffer | undefined;

  constructor(value: unknown) {
    this.#value = value;
  }

  get value(): unknown {
    return this.#value;
  }

  get property(): string | undefined {
    const property = (this.#value as { property?: unknown } | null | undefined)?.property;
    return typeof property === "string" ? property : undefined;
  }

  /** Valid only until another result is serialised: use the bytes at once, or copy them. */
  bytes(format: "json" | "text"): Buffer {
    if (format === "text" && typeof this.#value === "string") return Buffer.from(this.#value);
    return (this.#json ??= strictJson(this.#value));
  }
}
