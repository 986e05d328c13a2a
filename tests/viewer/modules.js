// Modules and profiles that several tests show.

import { execFileSync } from "node:child_process";
import { HLO } from "../../tools/browser.js";

export const range = (length) => Array.from({ length }, (_, i) => i);

export const WIDTH = 883;
const elements = range(WIDTH).map((i) => `e${i}`);
const state = `(${elements.map(() => "f32[2]")})`;
const place = (line) =>
  `metadata={op_name="step/scale" source_file="/src/models/train.py" source_line=${line}}`;

/** A loop over a wide tuple, and then a long chain. It is many screens of text. */
export const LONG = `HloModule long
more { seen = ${state} parameter(0)
  ROOT go = pred[] constant(true) }
turn { before = ${state} parameter(0)
${range(WIDTH)
  .map((i) => `  g${i} = f32[2] get-tuple-element(before), index=${i}`)
  .join("\n")}
  ROOT after = tuple(${range(WIDTH).map((i) => `g${i}`)}) }
ENTRY main {
  x = f32[2] parameter(0)
  numbers = s32[900] constant({${range(900)}})
${elements.map((name, i) => `  ${name} = f32[2] negate(x), ${place(i < 4 ? 25 + i : 2)}`).join("\n")}
  start = tuple(${elements}), ${place(30)}
  loop = while(start), condition=more, body=turn
  c0 = f32[2] get-tuple-element(loop), index=0
${range(60)
  .map((i) => `  c${i + 1} = f32[2] add(c${i}, e${i}), ${place(40)}`)
  .join("\n")}
  ROOT result = f32[2] custom-call(c60), custom_call_target="my_norm"
}
`;

function varint(value) {
  const bytes = [];
  for (let rest = value; bytes.length === 0 || rest > 0; rest = Math.floor(rest / 128))
    bytes.push((rest % 128) + (rest > 127 ? 128 : 0));
  return Buffer.from(bytes);
}
const int = (number, value) => Buffer.concat([varint(number << 3), varint(value)]);
function sub(number, ...parts) {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([varint((number << 3) | 2), varint(bytes.length), bytes]);
}
const kind = (field, id, name, ...rest) =>
  sub(field, int(1, id), sub(2, int(1, id), sub(2, name), ...rest));

/**
 * The bytes of a GPU's profile of `file`, whose module is `name`. The kernels run one after another,
 * and each is an instruction and its microseconds.
 */
export function profileOf(file, name, kernels) {
  const proto = execFileSync(HLO, ["convert", "--to=proto", file], { stdio: "pipe" });
  let now = 0;
  const events = kernels.map(([instruction, microseconds], i) => {
    const times = [int(2, now), int(3, 1e6 * microseconds)];
    now += 1e6 * microseconds;
    const values = [sub(5, instruction), sub(5, name), int(4, 1), int(4, 1)];
    return sub(
      4,
      int(1, i + 1),
      ...times,
      ...values.map((value, k) => sub(4, int(1, k + 1), value)),
    );
  });
  const stats = ["hlo_op", "hlo_module", "program_id", "run_id"].map((s, i) => kind(5, i + 1, s));
  const kinds = kernels.map(([instruction], i) => kind(4, i + 1, instruction));
  const program = kind(4, 1, `${name}(1)`, sub(5, int(1, 1), sub(6, sub(1, proto))));
  return Buffer.concat([
    sub(1, sub(2, "/device:GPU:0"), ...stats, ...kinds, sub(3, sub(2, "Stream #1"), ...events)),
    sub(1, sub(2, "/host:metadata"), kind(5, 1, "Hlo Proto"), program),
  ]);
}

/** A millisecond of step.hlo, of which a tenth is of no instruction. */
export const stepProfile = () =>
  profileOf("testdata/cli/step.hlo", "step", [
    ["active", 100],
    ["next_h", 600],
    ["y", 200],
    ["stranger", 100],
  ]);
