declare module "*.css";

declare function acquireVsCodeApi<State, Message>(): {
  postMessage(message: Message): void;
  getState(): State | undefined;
  setState(state: State): void;
};

declare module "unicode-name" {
  export function unicodeBaseName(codePoint: number): string | undefined;
  /** The name, else an alias, else a label such as `<reserved-0378>`. */
  export function unicodeReadableName(codePoint: number): string;
  export function unicodeAliases(codePoint: number): { abbreviation?: string[] } | undefined;
  export function unicodeSequenceName(sequence: string): string | undefined;
  export function unicodeType(codePoint: number): string;
}

declare module "unicode-block" {
  export function unicodeBlock(codePoint: number): string;
  export function listUnicodeBlocks(): Set<string>;
  export function unicodeBlockInfo(name: string): { block: string; first: number; last: number } | undefined;
}
