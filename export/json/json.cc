#include "hlo/export/json/json.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/export/json/internal/values.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace {

class JsonModuleWriter {
 public:
  JsonModuleWriter(const Module& module,
                   absl::FunctionRef<void(std::string_view)> sink)
      : module_(module),
        sink_(sink),
        values_(module, json_, [this] { FlushIfFull(); }) {}

  void WriteModule() {
    json_.BeginObject().Key("schema_version").Int(kJsonSchemaVersion);
    values_.Field("name", module_.name());
    values_.Field("entry", module_.entry());
    WriteAttributes(module_.attributes());
    WriteTables(module_.stack_frame_tables());
    json_.Key("computations").BeginArray();
    for (const Computation computation : module_.computations()) {
      WriteComputation(computation);
    }
    json_.EndArray().EndObject();
    sink_(buffer_);
  }

 private:
  static constexpr size_t kPieceSize = size_t{64} << 10;

  void FlushIfFull() {
    if (buffer_.size() < kPieceSize) return;
    sink_(buffer_);
    buffer_.clear();
  }

  void WriteComputation(Computation computation) {
    json_.BeginObject();
    values_.Field("name", computation);
    WriteLine(computation.source_range());
    json_.Key("parameters");
    values_.WriteEach(computation.parameters());
    values_.Field("root", computation.root());
    WriteAttributes(computation.attributes());
    json_.Key("instructions").BeginArray();
    for (const Instruction instruction : computation.instructions()) {
      WriteInstruction(instruction);
      FlushIfFull();
    }
    json_.EndArray().EndObject();
  }

  void WriteInstruction(Instruction instruction) {
    json_.BeginObject();
    values_.Field("name", instruction);
    WriteLine(instruction.source_range());
    values_.Field("opcode", instruction.opcode_name());
    values_.Field("shape", instruction.shape());
    json_.Key("operands");
    values_.WriteEach(instruction.operands());
    WriteAttributes(instruction.attributes());
    values_.Field("metadata", internal::Access::Record(instruction).metadata());
    WriteFrame(internal::InnermostFrame(instruction));
    json_.EndObject();
  }

  void WriteLine(std::optional<SourceRange> range) {
    json_.Key("line");
    range ? json_.Int(module_.source().LineNumberAt(range->begin))
          : json_.Null();
  }

  void WriteAttributes(absl::Span<const Attribute> attributes) {
    json_.Key("attributes").BeginObject();
    for (const Attribute attribute : attributes) {
      json_.Key(attribute.name());
      values_.WriteAny(attribute.value());
    }
    json_.EndObject();
  }

  void WriteFrame(const std::optional<StackFrame>& frame) {
    json_.Key("source");
    if (!frame) {
      json_.Null();
      return;
    }
    json_.BeginObject();
    values_.Field("file", frame->file);
    values_.Field("line", frame->line);
    values_.Field("function", frame->function);
    json_.EndObject();
  }

  void WriteTables(const StackFrameTables& tables) {
    values_.Field("file_names", tables.file_names);
    values_.Field("function_names", tables.function_names);
    json_.Key("file_locations").BeginArray();
    for (const StackFrameTables::Location& location : tables.file_locations) {
      json_.BeginObject();
      values_.Field("file_name_id", location.file_name_id);
      values_.Field("function_name_id", location.function_name_id);
      values_.Field("line", location.line);
      values_.Field("end_line", location.end_line);
      values_.Field("column", location.column);
      values_.Field("end_column", location.end_column);
      json_.EndObject();
    }
    json_.EndArray().Key("stack_frames").BeginArray();
    for (const StackFrameTables::Frame& frame : tables.stack_frames) {
      json_.BeginObject();
      values_.Field("file_location_id", frame.file_location_id);
      values_.Field("parent_frame_id", frame.parent_frame_id);
      json_.EndObject();
    }
    json_.EndArray();
  }

  const Module& module_;
  absl::FunctionRef<void(std::string_view)> sink_;
  std::string buffer_;
  internal::JsonWriter json_{&buffer_};
  internal::JsonValueWriter values_;
};

}  // namespace

void PrintJson(const Module& module,
               absl::FunctionRef<void(std::string_view)> sink) {
  JsonModuleWriter(module, sink).WriteModule();
}

std::string PrintJson(const Module& module) {
  std::string text;
  PrintJson(module, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace hlo
