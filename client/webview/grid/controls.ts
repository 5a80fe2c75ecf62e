import "@vscode-elements/elements/dist/vscode-button/index.js";
import "@vscode-elements/elements/dist/vscode-single-select/index.js";
import "@vscode-elements/elements/dist/vscode-textfield/index.js";
import { element } from "../dom.js";
import { visibleString } from "./characters.js";

/** With more options than this, a list can be searched. */
const FEW_OPTIONS = 12;

export function textButton(label: string, onClick: () => void): HTMLElement {
  const button = element("vscode-button", "", label);
  button.addEventListener("click", onClick);
  return button;
}

/** A drop-down list of users' text. */
export class Picker {
  readonly root = element("vscode-single-select", "picker");
  #options: string[] = [];

  constructor(label: string, onPick: (option: string) => void) {
    this.root.label = label;
    this.root.title = label;
    this.root.filter = "contains";
    this.root.addEventListener("change", () => {
      const option = this.#options[this.root.selectedIndex];
      if (option !== undefined) onPick(option);
    });
  }

  /** Hides itself when there are fewer options than `least`. */
  show(options: string[], picked: string | undefined, least = 1): void {
    const { root } = this;
    root.hidden = options.length < least;
    if (JSON.stringify(options) !== JSON.stringify(this.#options)) {
      this.#options = options;
      root.combobox = options.length > FEW_OPTIONS;
      root.options = options.map((option, index) => ({ label: visibleString(option), value: String(index) }));
      const longest = options.reduce((most, option) => Math.max(most, option.length), 0);
      root.style.maxWidth = `calc(${Math.min(longest, 34)}ch + 40px)`;
    }
    root.selectedIndex = picked === undefined ? -1 : options.indexOf(picked);
  }
}
