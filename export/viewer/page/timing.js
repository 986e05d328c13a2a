// What the profile says of one instruction.

import { html } from "./dom.js";
import { bounded, capitalized, counted, duration, shown } from "./figures.js";
import { cellsOf } from "./report.js";
import { fact, section, tag } from "./widgets.js";

/** @import {Time} from "./data.js" */
/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {number} i
 */
export function timeSection(session, i) {
  const { model } = session;
  const { time } = model.data;
  if (!time) return null;
  const own = ownCells(model, time, i);
  const figures = Object.entries(own ?? {}).filter(
    ([, { text, value }]) => text && value !== undefined,
  );
  const inclusive = model.times.get(i);
  const facts = [
    ...figures.map(([heading, { text }]) => fact(capitalized(heading), shown(text))),
    inclusive &&
      hasTimeInside(model, time, i) &&
      fact("With callees", bounded(duration(inclusive.seconds), inclusive)),
    ...time.parts
      .filter(({ candidates }) => candidates.length > 1 && candidates.includes(i))
      .map(({ seconds, candidates }) =>
        fact(
          "Perhaps",
          `${duration(seconds)}, or ${counted(candidates.length - 1, "other")} may have`,
        ),
      ),
  ].filter(Boolean);
  return section(
    ["Time of all runs", tag("measured", "Summed over all devices")],
    facts.length > 0 ? facts : whyUntimed(session, time, i),
  );
}

/**
 * Its row of `hlo time --by=instruction`, if it has one.
 * @param {Model} model
 * @param {Time} time
 * @param {number} i
 */
function ownCells(model, { tables }, i) {
  const table = tables[tables.length - 1];
  const row = table.instructions.indexOf(i);
  return row < 0 ? undefined : cellsOf(model, table, row);
}

/**
 * Whether the profile tells apart what `i` calls, as it does in a loop and not in a fusion.
 * @param {Model} model
 * @param {Time} time
 * @param {number} i
 */
function hasTimeInside(model, { inclusive }, i) {
  const callees = model.callees.of(i);
  return inclusive.some(({ instruction }) => callees.includes(model.parents[instruction]));
}

/**
 * @param {Session} session
 * @param {Time} time
 * @param {number} i
 */
function whyUntimed(session, time, i) {
  const { model } = session;
  let caller = session.callerOf(i);
  while (caller !== undefined && !model.times.has(caller)) caller = session.callerOf(caller);
  return caller === undefined || hasTimeInside(model, time, caller)
    ? html("p.faint", {}, "The profile has no time for it.")
    : html("p.faint", {}, "It is measured only as a part of ", session.link(caller), ".");
}
