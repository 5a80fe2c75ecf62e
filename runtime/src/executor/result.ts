import { toJson } from "./serialize.js";

/** One result of a resolver, serialised at most once however many outputs take it. */
export class Result {
  readonly value: unknown;
  #json: string | undefined;

  constructor(value: unknown) {
    this.value = value;
  }

  get property(): string | undefined {
    const property = (this.value as { property?: unknown } | null | undefined)?.property;
    return typeof property === "string" ? property : undefined;
  }

  serialized(format: "json" | "text"): string {
    if (format === "text" && typeof this.value === "string") return this.value;
    return this.#json ??= toJson(this.value);
  }
}
