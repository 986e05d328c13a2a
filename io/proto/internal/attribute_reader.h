// Reads attributes by their rows in ir/proto_fields.def.

#ifndef HLO_IO_PROTO_INTERNAL_ATTRIBUTE_READER_H_
#define HLO_IO_PROTO_INTERNAL_ATTRIBUTE_READER_H_

#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo::internal::proto {

class AttributeReader {
 public:
  AttributeReader(Decoder& decoder, ModuleData& module)
      : decoder_(decoder), module_(module) {}

  // Those that text would show, in its order. Each distinct field is decoded
  // once, so the bytes of `in` must last as long as this reader.
  AttributeList Read(Message& in, const Owner& owner);

  // Absent, after an error, if text could not hold the value.
  std::optional<Attribute> Make(const Owner& owner, AttributeId id,
                                const AttributeValue& value);

 private:
  void ReadWithin(const Wrapper* within, bool is_present, Message& in,
                  const Owner& owner, AttributeList& found);
  std::optional<Attribute> ReadOne(Message& in, const Owner& owner,
                                   const AttributeUse& use, bool is_wrapped);

  Decoder& decoder_;
  ModuleData& module_;
  absl::flat_hash_map<std::pair<AttributeId, absl::string_view>, Attribute>
      known_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ATTRIBUTE_READER_H_
