declare module "*.css";

declare function acquireVsCodeApi<State, Message>(): {
  postMessage(message: Message): void;
  getState(): State | undefined;
  setState(state: State): void;
};
