// Finds the instructions that a query describes. docs/viewer.md has its language.

/** @import {Frame} from "./data.js" */
/** @import {Model} from "./model.js" */
/** @typedef {(i: number) => boolean} Test */
/** @typedef {(text: string) => boolean} TextTest */
/** @typedef {{prefix?: string, text: string, isExact: boolean}} Word */

/**
 * Asks `test` only once about each row of a shared table.
 * @param {number} rows
 * @param {(id: number) => boolean} test
 * @returns {(id: number) => boolean} It is false for -1.
 */
function once(rows, test) {
  const known = new Int8Array(rows);
  return (id) => {
    if (id < 0) return false;
    known[id] ||= test(id) ? 1 : -1;
    return known[id] > 0;
  };
}

/**
 * @param {Model} model
 * @param {TextTest} has
 * @param {(i: number) => number} idOf Gives one of the module's texts.
 * @returns {Test}
 */
function textTest({ data }, has, idOf) {
  const test = once(data.texts.length, (id) => has(data.texts[id]));
  return (i) => test(idOf(i));
}

/**
 * @param {Model} model
 * @param {TextTest} has
 * @param {number} depth How many frames of a stack count, from the innermost.
 * @returns {Test}
 */
function stackTest(model, has, depth) {
  const { frames, texts } = model.data;
  /** @type {Set<Frame>} */
  const fitting = new Set(
    frames.filter((frame) => has(model.place(frame)) || has(texts[frame.function])),
  );
  const fits = (/** @type {Frame} */ frame) => fitting.has(frame);
  const test = once(frames.length, (id) => model.stack(id).slice(0, depth).some(fits));
  return (i) => test(model.frameOf(i));
}

/** @type {Record<string, (model: Model, has: TextTest, word: Word) => Test>} */
const FIELDS = {
  line: (model, _, { text }) => {
    const line = /^\d+$/.test(text) ? Number(text) : 0;
    const opened = model.data.computations.find((each) => each.line === line)?.first;
    return (i) => line > 0 && (model.line(i) === line || i === opened);
  },
  op: (model, has) => {
    const { opcode, operation } = model.data.instructions;
    const [written, real] = [operation, opcode].map((ids) => textTest(model, has, (i) => ids[i]));
    return (i) => written(i) || real(i);
  },
  name: (model, has) => (i) =>
    has(model.names[i]) || (model.isRoot(i) && has(model.computationOf(i).name)),
  target: (model, has) => {
    const hasTarget = (/** @type {string} */ tail) => {
      const [, target] = /, custom_call_target="((?:[^"\\]|\\.)*)"/.exec(tail) ?? [];
      return target !== undefined && has(target);
    };
    return textTest(model, hasTarget, (i) => model.data.instructions.tail[i]);
  },
  shape: ({ data }, has) => {
    const { shapes, instructions } = data;
    const test = once(shapes.length, (id) => has(shapes[id].text) || has(shapes[id].brief));
    return (i) => test(instructions.shape[i]);
  },
  source: (model, has) => stackTest(model, has, 1),
  file: (model, has) => stackTest(model, has, Infinity),
  scope: (model, has) =>
    textTest(model, has, (i) => model.data.instructions.op_name[model.blamed(i)]),
  in: ({ data, parents }, has) => {
    const test = once(data.computations.length, (c) => has(data.computations[c].name));
    return (i) => test(parents[i]);
  },
  attr: (model, has) => textTest(model, has, (i) => model.data.instructions.tail[i]),
};

export const PREFIXES = Object.keys(FIELDS);
/** Those that a word with no prefix is tried on, best first. */
const USUAL_PREFIXES = PREFIXES.filter((prefix) => prefix !== "in" && prefix !== "attr");

/**
 * The query that finds just those whose field is `text`.
 * @param {string} prefix
 * @param {string} text
 */
export function exactQuery(prefix, text) {
  return `${prefix}:"${text.replace(/["\\]/g, "\\$&")}"`;
}

/**
 * @param {string} query
 * @param {string} file The module's.
 * @returns {Word[]}
 */
function wordsOf(query, file) {
  const [, defined] = /^\s*(?:ROOT\s+)?%?([\w.-]+) = /.exec(query) ?? [];
  if (defined) return [{ prefix: "name", text: defined, isExact: true }];
  const pattern = `(?:(${PREFIXES.join("|")}):)?(?:"((?:[^"\\\\]|\\\\.)*)"|(\\S+))`;
  return Array.from(query.matchAll(new RegExp(pattern, "gi")), ([, written, quoted, bare]) => {
    const prefix = written?.toLowerCase();
    if (quoted !== undefined)
      return { prefix, text: quoted.replace(/\\(.)/g, "$1").replace(/^%/, ""), isExact: true };
    return pastedWord(prefix, bare, file);
  });
}

/**
 * What is pasted brings the punctuation around it.
 * @param {string | undefined} prefix
 * @param {string} bare
 * @param {string} file The module's.
 * @returns {Word}
 */
function pastedWord(prefix, bare, file) {
  const [, path, line] = /^\(?([^=]*?):(\d+)(?::\d+)?[:),]*$/.exec(bare) ?? [];
  if (line && !prefix && (path === "" || path.split("/").at(-1) === file))
    return { prefix: "line", text: line, isExact: true };
  if (line) return { prefix, text: `${path}:${line}`, isExact: false };
  const pasted = /^(?:(?:[\w-]*\(|\/\*\w+=\d+\*\/|\w+=)?%)?([\w.-]+)[,)}]*$/;
  const [, name] = ((prefix ?? "name") === "name" && pasted.exec(bare)) || [];
  if (!name && !prefix && /^[\w-]+=/.test(bare))
    return { prefix: "attr", text: bare.replace(/,$/, ""), isExact: false };
  return { prefix, text: name ?? bare.replace(/^[%"]/, ""), isExact: false };
}

/**
 * @param {Word} word
 * @returns {TextTest}
 */
function testOf({ text: wanted, isExact }) {
  const hasLine = /:\d+$/.test(wanted);
  if (isExact) return (text) => text === wanted || (hasLine && text.endsWith(`/${wanted}`));
  const lower = wanted.toLowerCase();
  if (hasLine) return (text) => text.toLowerCase().endsWith(lower);
  return (text) => text.toLowerCase().includes(lower);
}

/**
 * The instructions that have every word of the query, best first.
 * @param {Model} model
 * @param {string} query
 */
export function findInstructions(model, query) {
  const words = wordsOf(query, model.data.file).filter(({ text }) => text !== "");
  if (words.length === 0) return [];
  const [first, ...others] = words.map((word) =>
    (word.prefix ? [word.prefix] : USUAL_PREFIXES).map((prefix) =>
      FIELDS[prefix](model, testOf(word), word),
    ),
  );
  const name = words[0].text.toLowerCase();
  /** @type {number[][]} */
  const ranks = [[], ...first.map(() => [])];
  for (let i = 0; i < model.size; i++) {
    const rank = first.findIndex((test) => test(i));
    if (rank < 0 || !others.every((tests) => tests.some((test) => test(i)))) continue;
    ranks[!words[0].prefix && model.names[i].toLowerCase() === name ? 0 : rank + 1].push(i);
  }
  return ranks.flat();
}
