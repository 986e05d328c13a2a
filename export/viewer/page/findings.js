// The lists of the overview: errors, advice, and what could not be counted. Each item is a link.

import { html } from "./dom.js";
import { counted, shown } from "./figures.js";
import { exactQuery, findInstructions } from "./query.js";
import { rowsOf, tableNamed } from "./report.js";
import { growingList } from "./widgets.js";

/** @import {Data, Finding} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {number} instruction Or -1.
 * @param {string} label
 * @param {string | null} query All that match it are listed there.
 */
function placeOf(session, instruction, label, query = null) {
  const link = instruction >= 0 && session.anchor(session.inText(instruction, query), label);
  return html("span.code", {}, link || label);
}

/**
 * One that was found in another stage of the module leads to the instructions of its source line.
 * @param {Session} session
 * @param {Finding} finding
 */
function placeOfFinding(session, { instruction, source, where }) {
  if (instruction >= 0 || !source) return placeOf(session, instruction, where);
  const query = exactQuery("source", source);
  return placeOf(session, findInstructions(session.model, query)[0] ?? -1, where, query);
}

/**
 * @param {Child} title
 * @param {Child[]} content
 */
function list(title, ...content) {
  return html("section", {}, html("h2", {}, title), content);
}

/** @param {Session} session */
export function diagnosticsSection(session) {
  const { data, names } = session.model;
  const { diagnostics, error_count, warning_count, has_more_errors } = data;
  if (diagnostics.length === 0) return null;
  /** @param {number} index */
  const row = (index) => {
    const { instruction, is_error, message, text } = diagnostics[index];
    const place = instruction >= 0 && [placeOf(session, instruction, names[instruction]), " "];
    return html(
      is_error ? "details.error" : "details.warning",
      {},
      html("summary", {}, place || [], message),
      html("pre.code", {}, text),
    );
  };
  const counts = [errorCount(data), warning_count > 0 && counted(warning_count, "warning")];
  const isCut = has_more_errors || diagnostics.length < error_count + warning_count;
  return list(
    counts.filter(Boolean).join(" and "),
    growingList(diagnostics.length, row, 3),
    isCut && html("p.faint", {}, "hlo check lists the rest."),
  );
}

/**
 * "3 errors", or nothing.
 * @param {Data} data
 */
export function errorCount({ error_count, has_more_errors }) {
  return error_count > 0 && `${has_more_errors ? "Over " : ""}${counted(error_count, "error")}`;
}

/** @param {Session} session */
export function adviceSection(session) {
  const { findings, notes } = session.model.data.advice;
  /** @param {number} index */
  const row = (index) => {
    const { at_stake, code, what, what_to_do } = findings[index];
    return html(
      "div.warning.finding",
      {},
      html(
        "p",
        {},
        html("b", {}, shown(at_stake)),
        " ",
        placeOfFinding(session, findings[index]),
        ` ${what}`,
      ),
      html("p.faint", {}, html("span.code", {}, code), ` ${what_to_do}`),
    );
  };
  return list(
    `Advice: ${findings.length > 0 ? counted(findings.length, "finding") : "no findings"}`,
    growingList(findings.length, row, 3),
    notes.length > 0 &&
      html(
        "p.faint",
        {},
        `${notes.join(" ")}. For those, give hlo lint or hlo view such a folder.`,
      ),
  );
}

/** @param {Session} session */
export function gapSection(session) {
  const { model } = session;
  const gaps = rowsOf(model, tableNamed(model.data.cost, "Not counted"));
  /** @param {number} index */
  const row = (index) => {
    const { instruction, cells } = gaps[index];
    return html("p", {}, placeOf(session, instruction, cells.what.text), `: ${cells.why.text}`);
  };
  return gaps.length > 0 && list("Not counted", growingList(gaps.length, row, 5));
}
