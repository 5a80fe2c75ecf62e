import type { OutputFormat } from "../../protocol/results.js";
import { JsonWriter } from "./json/json-writer.js";

/** Turns results into the bytes of each format. A run has one. */
export class Encoder {
  readonly #json = new JsonWriter();

  /** The bytes are valid only until the next call: use them at once, or copy them. */
  encode(result: unknown, format: OutputFormat): Buffer {
    if (format === "text" && typeof result === "string") return Buffer.from(result);
    return this.#json.write(result);
  }
}
