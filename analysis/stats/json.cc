#include <string>
#include <vector>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/json_writer.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace {

using internal::JsonWriter;
using internal::WriteAmount;

void WriteFields(Instruction instruction, JsonWriter& json) {
  json.Key("name").String(instruction.name());
  json.Key("computation").String(instruction.parent().name());
}

void WriteFields(const Stats::Tensor& tensor, JsonWriter& json) {
  WriteFields(tensor.first, json);
  json.Key("shape").String(tensor.shape.ToString());
  json.Key("count").Int(tensor.count).Key("bytes").Int(tensor.bytes);
  json.Key("allocated_bytes").Int(tensor.allocated_bytes);
}

void WriteFields(const Stats::Loop& loop, JsonWriter& json) {
  WriteFields(loop.instruction, json);
  WriteAmount("trip_count", loop.trip_count, json);
}

void WriteFields(const Stats::SourceLine& line, JsonWriter& json) {
  json.Key("file").String(line.file).Key("line").Int(line.line);
  json.Key("function").String(line.function).Key("count").Int(line.count);
}

void WriteFields(const Stats::Collective& collective, JsonWriter& json);

template <typename Row>
void WriteRows(const std::vector<Row>& rows, JsonWriter& json) {
  json.BeginArray();
  for (const Row& row : rows) {
    WriteFields(row, json.BeginObject());
    json.EndObject();
  }
  json.EndArray();
}

void WriteFields(const Stats::Collective& collective, JsonWriter& json) {
  const Instruction instruction = collective.instruction;
  WriteFields(instruction, json);
  json.Key("opcode").String(instruction.opcode_name()).Key("wrapper");
  collective.wrapper ? json.String(collective.wrapper->name()) : json.Null();
  json.Key("shape").String(internal::ProperResultShape(instruction).ToString());
  WriteAmount("bytes", collective.bytes, json);
  WriteAmount("group_size", collective.group_size, json);
  WriteRows(collective.loops, json.Key("loops"));
  WriteAmount("executions", collective.executions, json);
}

void WriteCounts(const std::vector<Stats::Count>& counts, JsonWriter& json) {
  json.BeginObject();
  for (const auto& [name, count] : counts) json.Key(name).Int(count);
  json.EndObject();
}

}  // namespace

std::string Stats::ToJson() const {
  std::string text;
  JsonWriter json(&text);
  json.BeginObject().Key("file").String(file).Key("module").String(module);
  json.Key("instructions").Int(instructions);
  json.Key("computations").Int(computations);
  WriteAmount("parameter_bytes", parameter_bytes, json);
  WriteAmount("output_bytes", output_bytes, json);
  WriteAmount("constant_bytes", constant_bytes, json);
  WriteAmount("padding_bytes", padding_bytes, json);
  WriteCounts(opcodes, json.Key("opcodes"));
  WriteCounts(custom_call_targets, json.Key("custom_call_targets"));
  WriteRows(largest_tensors, json.Key("largest_tensors"));
  WriteRows(most_padded_tensors, json.Key("most_padded_tensors"));
  WriteRows(source_lines, json.Key("source_lines"));
  WriteRows(loops, json.Key("loops"));
  WriteRows(collectives, json.Key("collectives"));
  json.EndObject();
  return text;
}

}  // namespace hlo
