/** Strings become text nodes, so users' text is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

export function icon(name: string): HTMLElement {
  const created = element("span", `icon codicon codicon-${name.replace("~", " codicon-modifier-")}`);
  created.ariaHidden = "true";
  return created;
}

/** A button that shows only an icon. */
export function toolButton(iconName: string, title: string, onClick?: () => void): HTMLButtonElement {
  const button = element("button", `tool codicon codicon-${iconName}`);
  button.title = title;
  button.ariaLabel = title;
  if (onClick) button.addEventListener("click", onClick);
  return button;
}
