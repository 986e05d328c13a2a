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
 * @typedef {{heading: string, texts: TextId[], values?: number[]}} ReportColumn
 * @typedef {{title: string, instructions: number[], columns: ReportColumn[]}} ReportTable
 * @typedef {{by: string, rows: {name: string, instruction: number, amount: Cell}[]}} Ranking
 * @typedef {{instruction: number, is_error: boolean, message: string, text: string}} Diagnostic
 */

/**
 * What a command shows a person.
 * @typedef {object} Report
 * @property {Record<string, Cell>} figures By their keys in its JSON.
 * @property {string[]} headlines
 * @property {string[]} notes
 * @property {ReportTable[]} tables Those that have rows.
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
 * @typedef {{source: Profile, scope: Profile}} Profiles
 * @typedef {object} Costs
 * @property {boolean} awaits_partitioning
 * @property {CostId[]} of_one_run By instruction.
 * @property {Ranking[]} flops_leaders
 * @property {Ranking[]} bytes_leaders
 * @property {number[]} part_instructions
 * @property {CostId[]} part_costs
 */

/**
 * @typedef {{name: string, seconds: number, candidates: number[]}} TimedPart
 * @typedef {{instruction: number, seconds: number, is_lower_bound: boolean}} InclusiveTime
 * @typedef {object} Timings The last table of their report is by instruction.
 * @property {string} by What the main table sums by.
 * @property {TimedPart[]} parts
 * @property {InclusiveTime[]} inclusive Of each instruction that has any, with all that it calls.
 * @typedef {Report & Profiles & Timings} Time
 */

/**
 * @typedef {Report & {id: number, peak_step: number, live_bytes: number[]}} Space
 * @typedef {object} Memory
 * @property {Cell} figure The best that there is for main memory.
 * @property {string} basis What that rests on.
 * @property {boolean} is_lower_bound
 * @property {number[]} schedule
 * @property {Space[]} spaces
 * @property {Record<"group" | "instruction" | "shape" | "kind" | "source" | "space" | "bytes"
 *   | "padding_bytes" | "first_step" | "last_step", number[]>} buffers Those that are alike have
 *   one group. A kind and a source are TextIds.
 * @property {Ranking} origins
 * @typedef {{instruction: number, sent: string, along: string}} Collective
 * @typedef {Report & {collectives: Collective[], origins: Ranking}} Communication
 * @typedef {Record<"at_stake" | "code" | "source" | "where" | "what" | "what_to_do", string>
 *   & {instruction: number}} Finding
 */

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} module
 * @property {string} file
 * @property {string} header
 * @property {string} frame_tables
 * @property {number} entry
 * @property {Computation[]} computations
 * @property {{instruction: number, trips: number}[]} loops
 * @property {InstructionColumns} instructions
 * @property {EdgeColumns} operands Each target is how far back it is.
 * @property {EdgeColumns} predecessors The same, for those that its attributes name.
 * @property {EdgeColumns} callees
 * @property {number[]} first_arguments For each of those, the operand that parameter 0 takes.
 * @property {number[]} innermost_frames By instruction.
 * @property {(Frame & {parent: number})[]} frames Parents may form a cycle.
 * @property {TextId[]} shardings By instruction, in words.
 * @property {Ranking[]} size_leaders
 * @property {Report & Profiles & Costs} cost
 * @property {Memory | string} memory Or why there is no estimate.
 * @property {Communication} communication
 * @property {Time} [time]
 * @property {{findings: Finding[], notes: string[]}} advice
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
