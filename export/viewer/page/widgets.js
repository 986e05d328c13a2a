// Small parts that several views show.

import { standingFor } from "./copying.js";
import { html } from "./dom.js";
import { briefPath, exact, percent, shown } from "./figures.js";
import { exactQuery } from "./query.js";

/** @import {Cell} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */

/** The overview lists so many rows of each ranking. */
export const RANKS = 5;

/**
 * A name or a path in a fixed-width font, which loses its middle if there is no room. Its end says
 * which one it is, and so stays.
 * @param {string} text
 * @param {string} title
 */
export function shortened(text, title = text) {
  const end = [...text.slice(-32)];
  const digits = /[.:\d]{0,12}$/.exec(end.join(""))?.[0].length ?? 0;
  const kept = Math.min(digits + 6, Math.max(digits, end.length >> 1));
  const cut = text.length - end.slice(end.length - kept).join("").length;
  return html(
    "span.shortened",
    { title, "aria-label": text, style: `--kept: ${kept}ch` },
    html("span", {}, text.slice(0, cut)),
    html("span", {}, text.slice(cut)),
  );
}

/**
 * If `text` is a source line, a link to all the instructions of that, and to `i` among them.
 * @param {Session} session
 * @param {number} i Or -1.
 * @param {string} text
 * @param {import("./session.js").Change} also
 */
export function sourceLink(session, i, text, also = {}) {
  const { model } = session;
  const frame = i < 0 ? undefined : model.data.frames[model.frameOf(i)];
  const place = frame ? model.place(frame) : "";
  if (!/:\d+$/.test(text) || !place.endsWith(text)) return shortened(text);
  const link = session.anchor(
    { ...session.inText(i, exactQuery("source", place)), ...also },
    shortened(briefPath(text), place),
  );
  link.tabIndex = -1;
  return link;
}

/**
 * @param {Child | Child[]} title
 * @param {(Child | Child[])[]} content
 */
export function section(title, ...content) {
  return html("section", {}, html("h3", {}, title), ...content);
}

/**
 * @param {string} label
 * @param {Child} value
 */
export function fact(label, value) {
  return html("div.fact", {}, html("span.faint", {}, label), html("span", {}, value));
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [title]
 */
export function button(label, onclick, title) {
  return html("button", { type: "button", onclick, title }, label);
}

/** @param {Session} session */
export function entryButton(session) {
  return button("Entry", session.callKeys().e, "Go to the entry's root (E)");
}

/**
 * Whether like rows of a table are one.
 * @param {Session} session
 */
export function joinsAlikeIn(session) {
  return session.get("rows") !== "each";
}

/** @param {Session} session */
export function joinButton(session) {
  const isPressed = joinsAlikeIn(session);
  const onclick = () => session.go({ rows: isPressed ? "each" : null });
  return html("button", { type: "button", "aria-pressed": isPressed, onclick }, "Join alike");
}

/**
 * Buttons that set a key of the URL.
 * @param {Session} session
 * @param {string} key
 * @param {[string, string][]} choices Each is a value and its label.
 * @param {string} current
 * @param {(value: string) => import("./session.js").Change} also
 */
export function choice(session, key, choices, current, also = () => ({})) {
  const buttons = choices.map(([value, label]) => {
    const onclick = () => session.go({ ...also(value), [key]: value });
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
 * @param {{label: Child, amount: Cell}[]} rows
 * @param {Cell} whole
 */
export function ranking(title, rows, whole) {
  const items = rows.map(({ label, amount }) => {
    const share = percent(amount.value ?? 0, whole.value ?? 0);
    return html(
      "li",
      { style: `--share: ${share || 0}` },
      html("span.code", {}, label),
      html("span.number", {}, shown(amount.text)),
      html("span.number.faint", {}, share),
    );
  });
  return rows.length > 0 && html("div.ranking", {}, html("h3", {}, title), html("ol", {}, items));
}

/**
 * The calls that lead to the selection. Each is a link to the caller.
 * @param {Session} session
 */
export function breadcrumbs(session) {
  const MOST = 3;
  const { model, selected } = session;
  const crumbs = [html("b", {}, shortened(model.computationOf(selected).name))];
  let caller = session.callerOf(selected);
  for (let i = 0; i < MOST && caller !== undefined; i++) {
    const { name } = model.computationOf(caller);
    const label = shortened(name, `Step out to ${model.names[caller]} in ${name}`);
    crumbs.unshift(session.link(caller, label), html("span.faint", {}, "›"));
    caller = session.callerOf(caller);
  }
  if (caller !== undefined) crumbs.unshift(html("span.faint", {}, "… ›"));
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
  list.append(standingFor(more, () => ""));
  show(first);
  return list;
}
