// What the user has marked, as the text that it stands for.

/** @type {WeakMap<Element, () => string>} */
const FOLDED = new WeakMap();
const CELL = "[role=gridcell], [role=columnheader]";

/**
 * Makes a copy hold the text that a button hides, in place of its label.
 * @param {HTMLElement} button
 * @param {() => string} hidden
 */
export function standingFor(button, hidden) {
  FOLDED.set(button, hidden);
  return button;
}

/**
 * A browser marks no text from within a link, so this makes it none while the button is down.
 * @param {PointerEvent} event
 */
export function allowMarking({ currentTarget, button, ctrlKey, metaKey, pointerType }) {
  if (button !== 0 || ctrlKey || metaKey || pointerType !== "mouse") return;
  const link = /** @type {Element} */ (currentTarget);
  const attributes = ["href", "tabindex"].flatMap((name) => link.getAttributeNode(name) ?? []);
  for (const each of attributes) link.removeAttributeNode(each);
  const restore = () => attributes.map((each) => link.setAttributeNode(each));
  addEventListener("pointerup", restore, { once: true });
}

/** All that is marked, if anything is. Firefox may hold it in several ranges. */
export function markedRange() {
  const selection = getSelection();
  if (!selection || selection.rangeCount === 0) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  return range;
}

/**
 * The part of an element that a range covers, with all that is folded in it.
 * @param {Range} range
 * @param {Element} element
 */
export function unfoldedText(range, element) {
  /** @type {Map<Element | null, string>} */
  const lines = new Map();
  let lastColumn = 0;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    const parent = /** @type {Element} */ (node.parentElement);
    const start = node === range.startContainer ? range.startOffset : 0;
    const part = node.data.slice(start, node === range.endContainer ? range.endOffset : undefined);
    if (!part || !range.intersectsNode(node)) continue;
    const block = parent.closest("p, div, h2, h3, summary");
    const column = columnOf(parent);
    const before = lines.has(block) ? lines.get(block) + "\t".repeat(column - lastColumn) : "";
    lines.set(block, before + (FOLDED.get(parent)?.() ?? part));
    lastColumn = column;
  }
  return [...lines.values()].filter(Boolean).join("\n");
}

/**
 * Outside of a table it is 0.
 * @param {Element} element
 */
function columnOf(element) {
  const cell = element.closest(CELL);
  return cell?.parentElement ? [...cell.parentElement.children].indexOf(cell) : 0;
}

/**
 * The text of a range, if the browser would copy a fold's label, or put each cell on a line.
 * @param {Range} range
 */
export function textWithFolds(range) {
  const { commonAncestorContainer: ancestor } = range;
  if (!(ancestor instanceof Element)) return undefined;
  const isCopiedWrongly = (/** @type {Element} */ each) =>
    (FOLDED.has(each) || each.matches(CELL)) && range.intersectsNode(each);
  const needsHelp = [...ancestor.querySelectorAll(`button, ${CELL}`)].some(isCopiedWrongly);
  return needsHelp ? unfoldedText(range, ancestor) : undefined;
}
