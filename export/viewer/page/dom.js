// Making elements. A string always becomes a text node, so nothing from the module is ever markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | ((event: any) => void) | undefined>} Properties
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Properties} properties Attributes, and listeners such as `onclick`.
 * @param {(Child | Child[])[]} children
 */
function furnish(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {string} selector A tag and any classes, as in `span.name.faint`.
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 */
export function html(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  return furnish(element, properties, children);
}

/**
 * @param {string} tag
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, properties = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/**
 * Replaces what is in an element.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  if (element.firstChild) element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
}

/**
 * As fill(), but the focus stays at its position among the element's controls.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  /** @type {() => HTMLElement[]} */
  const controls = () => [...element.querySelectorAll("a"), ...element.querySelectorAll("button")];
  const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  fill(element, ...children);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? element).focus();
}

/** @typedef {Record<string, (event: KeyboardEvent) => unknown>} Keys A letter is in lower case. */

/**
 * Runs the action that is named for a key, if no key but Shift is held with it.
 * @param {KeyboardEvent} event
 * @param {Keys} actions
 */
export function dispatchKey(event, actions) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key](event);
}

/**
 * Returns what scrolls an element back to where it is now.
 * @param {Element} element
 */
export function scrollBookmark(element) {
  const { scrollLeft, scrollTop } = element;
  return () => element.scrollTo(scrollLeft, scrollTop);
}

/**
 * The keys that move along a list.
 * @param {(distance: number) => void} move It may be asked to go past an end.
 * @param {number} page
 */
export function listKeys(move, page) {
  return {
    ArrowUp: () => move(-1),
    ArrowDown: () => move(1),
    PageUp: () => move(-page),
    PageDown: () => move(page),
    Home: () => move(-Infinity),
    End: () => move(Infinity),
  };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
