// Small parts that several views show.

import { html } from "./dom.js";
import { exact, percent } from "./figures.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [title]
 */
export function button(label, onclick, title) {
  return html("button", { type: "button", onclick, title }, label);
}

/**
 * Buttons that set a key of the URL.
 * @param {Session} session
 * @param {string} key
 * @param {[string, string][]} choices Each is a value and its label.
 * @param {string} current
 * @param {import("./session.js").Change} also
 */
export function choice(session, key, choices, current, also = {}) {
  const buttons = choices.map(([value, label]) => {
    const onclick = () => session.go({ ...also, [key]: value });
    return html("button", { type: "button", "aria-pressed": value === current, onclick }, label);
  });
  return html("span.choice", { role: "group", "aria-label": key }, buttons);
}

/**
 * @param {string} title
 * @param {string} explanation
 */
export function emptyState(title, explanation) {
  return html("div.empty", { tabindex: -1 }, html("h2", {}, title), html("p", {}, explanation));
}

/**
 * A view that has nothing to show, and says why.
 * @param {string} title
 * @param {string} explanation
 */
export function emptyView(title, explanation) {
  const element = emptyState(title, explanation);
  return { element, update() {}, focus: () => element.focus() };
}

/**
 * @param {string} label
 * @param {string} title
 */
export function tag(label, title) {
  return html("span.tag", { title }, label);
}

/**
 * Rows of a name, an amount and its share of `whole`, each over a bar.
 * @param {string} title
 * @param {{label: Child, title: string, amount: number}[]} rows
 * @param {number} whole
 * @param {(amount: number) => string} format
 */
export function ranking(title, rows, whole, format) {
  const items = rows.map(({ label, title, amount }) =>
    html(
      "li",
      { style: `--share: ${percent(amount, whole) || 0}` },
      html("span.code", { title }, label),
      html("span.number", {}, format(amount)),
      html("span.number.faint", {}, percent(amount, whole)),
    ),
  );
  return html("div.ranking", {}, html("h3", {}, title), html("ol", {}, items));
}

/**
 * The calls that lead to the selection. Each is a link to the caller.
 * @param {Session} session
 */
export function breadcrumbs(session) {
  const MOST = 3;
  const { model, selected } = session;
  const crumbs = [html("b", {}, model.computationOf(selected).name)];
  let caller = session.callerOf(selected);
  for (let i = 0; i < MOST && caller !== undefined; i++) {
    const link = session.link(caller, model.computationOf(caller).name);
    link.title = `Step out to ${model.names[caller]}`;
    crumbs.unshift(link);
    caller = session.callerOf(caller);
  }
  if (caller !== undefined) crumbs.unshift(html("span", {}, "…"));
  return html("nav.crumbs.code", { "aria-label": "Callers" }, crumbs);
}

/**
 * The first few of many things, and a button that shows more.
 * @param {number} total
 * @param {(index: number) => Child} item
 * @param {number} first
 */
export function growingList(total, item, first = 8) {
  const list = html("div.rows");
  let shown = 0;
  const more = html("button.more", { type: "button", onclick: () => show(4 * shown + 4) });
  /** @param {number} wanted */
  function show(wanted) {
    // A button is no shorter than the one row that it would hide.
    const end = wanted + 1 >= total ? total : wanted;
    for (; shown < end; shown++) more.before(item(shown) || "");
    more.textContent = `${exact(total - shown)} more`;
    if (shown === total) more.remove();
  }
  list.append(more);
  show(first);
  return list;
}
