// What the C++ writes into the page. An instruction or a computation is its position in the text.
// A TextId, ShapeId or CostId is a position in `texts`, `shapes` or `costs`, and -1 stands for none.

/**
 * @typedef {number} TextId
 * @typedef {number} ShapeId
 * @typedef {number} CostId
 * @typedef {"flops" | "matrix_flops" | "transcendentals" | "bytes_accessed"} Metric
 * @typedef {Record<Metric, number> & {is_lower_bound: boolean}} Cost
 * @typedef {{file: TextId, function: TextId, line: number}} Frame
 * @typedef {{counts: number[], targets: number[]}} EdgeColumns
 * @typedef {{text: string, value?: number}} Cell Its text is as the commands print it.
 * @typedef {{instruction: number, cells: Cell[]}} ReportRow
 * @typedef {{columns: {heading: string}[], rows: ReportRow[]}} ReportTable
 * @typedef {{by: string, rows: {name: string, instruction: number, amount: Cell}[]}} Ranking
 * @typedef {{instruction: number, is_error: boolean, message: string, text: string}} Diagnostic
 */

/**
 * What a command shows a person.
 * @typedef {object} Report
 * @property {Record<string, Cell>} figures By their keys in its JSON.
 * @property {string[]} headlines
 * @property {string[]} notes
 * @property {Partial<Record<string, ReportTable>>} tables By title, if they have rows.
 */

/**
 * @typedef {object} Computation
 * @property {string} name
 * @property {string} head
 * @property {string} tail
 * @property {number} line In the file, or 0.
 * @property {number} first
 * @property {number} size
 * @property {number} root
 * @property {number} runs
 * @property {boolean} knows_runs
 */

/**
 * @typedef {object} InstructionColumns
 * @property {string[]} name
 * @property {TextId[]} opcode
 * @property {TextId[]} operation `all-to-all-start` where the opcode is `async-start`.
 * @property {number[]} family
 * @property {ShapeId[]} shape
 * @property {TextId[]} tail All of its line that follows the operands.
 * @property {TextId[]} op_name
 * @property {number[]} to_blamed How far back the instruction is that it is blamed on.
 * @property {number[]} line_offset Its line in the file, or 0, less its position.
 */

/**
 * @typedef {{frames: Frame[], stacks: number[][], part_stacks: number[]}} Profile
 * @typedef {object} Costs
 * @property {CostId[]} of_one_run By instruction.
 * @property {Ranking[]} flops_leaders
 * @property {Ranking[]} bytes_leaders
 * @property {number[]} part_instructions
 * @property {CostId[]} part_costs
 * @property {Profile} source
 * @property {Profile} scope
 */

/**
 * @typedef {{id: number, peak_step: number, peak: string, live_bytes: number[]}} Space
 * @typedef {object} Timeline
 * @property {number[]} schedule
 * @property {Space[]} spaces
 * @property {Record<"group" | "instruction" | "shape" | "kind" | "space" | "bytes"
 *   | "padding_bytes" | "first_step" | "last_step", number[]>} buffers Those that are alike have
 *   one group, and a kind is a TextId.
 * @typedef {Report & Timeline & {origins: Ranking}} Memory
 * @typedef {{instruction: number, sent: string, along: string}} Collective
 * @typedef {Report & {collectives: Collective[], origins: Ranking}} Communication
 */

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} module
 * @property {string} file
 * @property {boolean} is_scheduled
 * @property {string} header
 * @property {string} frame_tables
 * @property {number} entry
 * @property {Computation[]} computations
 * @property {{instruction: number, trips: number}[]} loops
 * @property {InstructionColumns} instructions
 * @property {EdgeColumns} operands Each target is how far back it is.
 * @property {EdgeColumns} predecessors The same, for those that its attributes name.
 * @property {EdgeColumns} callees
 * @property {number[]} innermost_frames By instruction.
 * @property {(Frame & {parent: number})[]} frames Parents may form a cycle.
 * @property {TextId[]} shardings By instruction, in words.
 * @property {Ranking[]} size_leaders
 * @property {Report & Costs} cost
 * @property {Memory | string} memory Or why there is no estimate.
 * @property {Communication} communication
 * @property {number} error_count
 * @property {boolean} has_more_errors Than the verifier went on to count.
 * @property {number} warning_count
 * @property {Diagnostic[]} diagnostics The first of them.
 * @property {{text: string, brief: string, report: string}[]} shapes
 * @property {Cost[]} costs
 * @property {string[]} texts
 */

/** @returns {Promise<Data>} */
export function loadData() {
  const characters = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  const json = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(json).json();
}
