// What each device sends, as `hlo collectives` reports it.

import { html } from "./dom.js";
import { shown } from "./figures.js";
import { rowsOf, sentences, tableNamed, tabOf } from "./report.js";
import { emptyView, RANKS, ranking, shortened, tag } from "./widgets.js";

/** @import {Model} from "./model.js" */
/** @import {Session, View} from "./session.js" */

/**
 * @param {Session} session
 * @returns {View}
 */
export function collectivesView(session) {
  const { communication } = session.model.data;
  const joined = tableNamed(communication, "Collectives");
  if (!joined) return emptyView(communication.headlines[0], communication.notes.join(" "));
  const table = tabOf(session, joined).table();
  return {
    element: html("div.stack", {}, summary(session.model), table.element),
    update: () => table.update(),
    focus: () => table.focus(),
    keys: () => table.keys(),
    bookmark: () => table.bookmark(),
  };
}

/** @param {Model} model */
function summary(model) {
  const { communication } = model.data;
  const shares = ["kind", "axis"].map((by) => {
    const rows = rowsOf(model, tableNamed(communication, `By ${by}`), RANKS).map(({ cells }) => ({
      label: shortened(cells[by].text),
      amount: cells.sent,
    }));
    return ranking(`By ${by}`, rows, communication.figures.wire_bytes);
  });
  const total = html(
    "header",
    {},
    html("h2", {}, "Sent", tag("estimate", "By the ring algorithm")),
    html("p.figure", {}, shown(communication.figures.wire_bytes.text)),
  );
  return html("section.measure", {}, total, shares, sentences(communication));
}
