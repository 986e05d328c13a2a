// tables ::= ['FileNames' {id string}] ['FunctionNames' {id string}]
//            ['FileLocations' {id row}] ['StackFrames' {id row}]
// row    ::= '{' {key '=' integer} '}'

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frame_fields.h"
#include "hlo/ir/metadata.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using Location = StackFrameTables::Location;
using Frame = StackFrameTables::Frame;

template <typename Row, size_t kCount>
bool ReadFieldsOf(Reader& reader, const RowField<Row> (&fields)[kCount],
                  Row& row) {
  if (!reader.Expect('{')) return false;
  // They nearly always come in order, so the search starts after the last.
  for (size_t next = 0; !reader.TryConsume('}'); ++next) {
    size_t tries = 0;
    while (!reader.TryConsume(fields[next % kCount].key)) {
      if (++tries == kCount) {
        return reader.Expected(Cat("a field such as ", Quoted(fields[0].key)));
      }
      ++next;
    }
    const RowField<Row>& field = fields[next % kCount];
    int32_t& value = row.*field.member;
    if (!reader.ReadInt(value)) return false;
    if (value > 0) value -= field.offset;
    reader.TryConsume(',');
  }
  return true;
}

bool ReadRow(Reader& reader, const StackFrameTables&, std::string& name) {
  return reader.ReadString(name);
}

bool CheckId(Reader& reader, const char* start, int32_t id, size_t count,
             std::string_view table) {
  return (id >= 1 && static_cast<size_t>(id) <= count) ||
         reader.Fail(DiagnosticCode::kUndefinedName, reader.TextFrom(start),
                     Cat(table, " has no row ", id));
}

bool ReadRow(Reader& reader, const StackFrameTables& tables, Location& row) {
  const char* start = reader.cursor();
  return ReadFieldsOf(reader, kLocationFields, row) &&
         CheckId(reader, start, row.file_name_id, tables.file_names.size(),
                 "FileNames") &&
         CheckId(reader, start, row.function_name_id,
                 tables.function_names.size(), "FunctionNames");
}

bool ReadRow(Reader& reader, const StackFrameTables& tables, Frame& row) {
  const char* start = reader.cursor();
  // A parent comes before its children, so there is no cycle.
  return ReadFieldsOf(reader, kFrameFields, row) &&
         CheckId(reader, start, row.file_location_id,
                 tables.file_locations.size(), "FileLocations") &&
         (row.parent_frame_id == 0 ||
          CheckId(reader, start, row.parent_frame_id,
                  tables.stack_frames.size() - 1, "StackFrames, before this,"));
}

template <typename Row>
bool ReadTable(Reader& reader, std::string_view title,
               const StackFrameTables& tables, std::vector<Row>& rows) {
  if (!reader.TryConsumeWord(title)) return true;
  while (reader.AtInteger()) {
    const char* start = reader.cursor();
    int64_t id = 0;
    if (!reader.ReadInt(id)) return false;
    if (id != std::ssize(rows) + 1) {
      reader.Warn(DiagnosticCode::kIgnoredText, reader.TextFrom(start),
                  Cat("the rows of ", title,
                      " count from 1, whatever numbers they are given"));
    }
    if (!ReadRow(reader, tables, rows.emplace_back())) return false;
  }
  return true;
}

}  // namespace

bool Read(Reader& reader, StackFrameTables& tables) {
  return ReadTable(reader, "FileNames", tables, tables.file_names) &&
         ReadTable(reader, "FunctionNames", tables, tables.function_names) &&
         ReadTable(reader, "FileLocations", tables, tables.file_locations) &&
         ReadTable(reader, "StackFrames", tables, tables.stack_frames);
}

}  // namespace hlo::internal
