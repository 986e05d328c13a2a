// The table of the forms in which modules are stored.

#ifndef HLO_IO_INTERNAL_FORMS_H_
#define HLO_IO_INTERNAL_FORMS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/io/choice.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/read.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {

struct FormInfo {
  ModuleFile::Form form;
  // Says whether unpacked bytes are of this form, even if they are cut short.
  bool (*recognizes)(std::string_view bytes);
  // Lists the modules without reading them. There is at least one, unless it
  // gives `decoder` an error.
  std::vector<ModuleFile::Entry> (*list)(std::string_view bytes,
                                         proto::Decoder& decoder);
  // Reads one entry of `file`, and keeps the modules that have errors.
  ParseResult (*read)(const Source& file, const ModuleFile::Entry& entry,
                      const ParseOptions& options);
  // Its modules are at this stage, unless the file's name says another.
  Stage::Kind stage = Stage::Kind::kUnknown;
  // Whether it has many modules, and no lines to tell them apart by.
  bool names_module_in_messages = false;
};

// Returns the first row that recognises `bytes`. The last, text, takes any.
const FormInfo& FormOf(std::string_view bytes);
const FormInfo& InfoOf(ModuleFile::Form form);

// Returns the module's name if a file that starts so is surely the proto of
// one.
std::optional<std::string_view> NameInStartOfProto(std::string_view start);

// Returns a message if a large file that starts so is neither text nor a proto.
std::optional<std::string> WhyNoModuleStarts(std::string_view start);

// Returns a source with the same name, which keeps no bytes in memory.
inline Source NameOnly(const Source& source) {
  return *Source::FromText("", std::string(source.name()));
}

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_FORMS_H_
