// Small parts that several views show.

import { html } from "./dom.js";
import { exact, percent, shown } from "./figures.js";

/** @import {Cell, Report, ReportTable} from "./data.js" */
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
 * @param {{label: Child, title: string, amount: Cell}[]} rows
 * @param {Cell} whole
 */
export function ranking(title, rows, whole) {
  const items = rows.slice(0, 5).map(({ label, title, amount }) => {
    const share = percent(amount.value ?? 0, whole.value ?? 0);
    return html(
      "li",
      { style: `--share: ${share || 0}` },
      html("span.code", { title }, label),
      html("span.number", {}, shown(amount)),
      html("span.number.faint", {}, share),
    );
  });
  return rows.length > 0 && html("div.ranking", {}, html("h3", {}, title), html("ol", {}, items));
}

/**
 * The rows of a report's table, with their cells by heading.
 * @param {ReportTable | undefined} table
 */
export function rowsOf({ columns, rows } = { columns: [], rows: [] }) {
  return rows.map(({ instruction, cells }) => ({
    instruction,
    cells: Object.fromEntries(columns.map(({ heading }, i) => [heading, cells[i]])),
  }));
}

/**
 * What a report says of how far its figures can be trusted, if anything.
 * @param {Report} report
 */
export function notice({ notes }) {
  return notes.length > 0 && html("p.notice", {}, notes.join(" "));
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
  let listed = 0;
  const more = html("button.more", { type: "button", onclick: () => show(4 * listed + 4) });
  /** @param {number} wanted */
  function show(wanted) {
    // A button is no shorter than the one row that it would hide.
    const end = wanted + 1 >= total ? total : wanted;
    for (; listed < end; listed++) more.before(item(listed) || "");
    more.textContent = `${exact(total - listed)} more`;
    if (listed === total) more.remove();
  }
  list.append(more);
  show(first);
  return list;
}
