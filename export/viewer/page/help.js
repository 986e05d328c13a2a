// The list of keys.

import { html } from "./dom.js";
import { button } from "./widgets.js";

const KEYS = {
  Everywhere: [
    ["1 – 6", "Change the view"],
    ["/", "Search"],
    ["N, Shift N", "Next match, and the one before"],
    ["I, O", "Step into a fusion or a loop, and out"],
    ["E", "Go to the entry's root"],
    ["D", "Show or hide the details"],
    ["T", "Light or dark"],
    ["Esc", "Back to the view"],
  ],
  "Text and tables": [
    ["↑ ↓", "Move the selection"],
    ["Enter", "Show a table's row in the text"],
    ["M", "Fold or unfold metadata"],
    ["Ctrl A", "Mark the whole module, to copy it"],
  ],
  Graph: [
    ["↑ ↓", "To an operand or a user, and back"],
    ["← →", "To the next operand, or the next user"],
    ["Enter", "Show more around the selection"],
    ["+ −, F, R", "Zoom, fit, reset"],
  ],
  Memory: [
    ["← →", "Move a step, or further with Shift"],
    ["P", "Go to the peak"],
  ],
  Cost: [
    ["↑ ↓ ← →", "Move among the frames"],
    ["Enter, R", "Zoom in on a frame, reset"],
  ],
};

export function helpDialog() {
  const groups = Object.entries(KEYS).map(([title, keys]) => {
    const rows = keys.map(([key, action]) => html("div.fact", {}, html("kbd", {}, key), action));
    return html("section", {}, html("h3", {}, title), rows);
  });
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { "aria-label": "Keys" }, groups)
  );
  dialog.append(button("Close", () => dialog.close()));
  return dialog;
}
