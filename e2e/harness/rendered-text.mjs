/** Without non-breaking spaces, icon glyphs and blank lines. */
export const tidy = (text) =>
  text
    .replaceAll("\u00a0", " ")
    .replaceAll(/[\ue000-\uf8ff]/g, "")
    .replaceAll(/\n\s*\n/g, "\n")
    .trim();

/** The rows of a virtual list, in their order on screen rather than in the DOM, one line each. */
export async function rowsAsText(rows) {
  const rendered = await rows.evaluateAll((elements) =>
    elements.map((element) => {
      const labels = [...element.querySelectorAll(".label-name, .label-description")].map((label) => label.textContent);
      const isLabelled = labels.length > 0 && !element.querySelector(".marker-message-details-container");
      return {
        top: element.getBoundingClientRect().top,
        level: element.ariaLevel ?? 1,
        text: isLabelled ? labels.join(" ") : element.innerText,
      };
    }),
  );
  return rendered
    .sort((a, b) => a.top - b.top)
    .map(
      ({ level, text }) =>
        "  ".repeat(level - 1) +
        text
          .replaceAll("\u00a0", " ")
          .replaceAll(/\s*\n\s*/g, " ")
          .trimEnd(),
    );
}
