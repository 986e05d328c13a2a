// One function for each kind of attribute value.

#ifndef HLO_PRINTER_INTERNAL_VALUE_PRINTER_H_
#define HLO_PRINTER_INTERNAL_VALUE_PRINTER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

// Names in a value are printed as the module holds them.
class ValuePrinter {
 public:
  ValuePrinter(const PrintOptions& options, TextBuffer& out)
      : options_(options), out_(out) {}

  void PrintAny(const AttributeValue& value);
  HLO_OUT_OF_LINE void PrintString(std::string_view text);
  // `name=value`
  void PrintField(const MetadataEntry& entry) {
    const PaddedText key = kMetadataKeys[static_cast<size_t>(entry.field())];
    if (entry.is_plain()) {
      out_.Append(key, '"', entry.text(), '"');
    } else if (InfoOf(entry.field()).number != nullptr) {
      out_ << key << entry.number();
    } else {
      out_ << key;
      PrintUnusualValue(entry);
    }
  }
  // As a tuple sharding that has `sharding` for each leaf.
  HLO_OUT_OF_LINE void PrintRepeated(const Sharding& sharding,
                                     int64_t leaf_count);
  // The value alone, or `{...}` if the options leave it out.
  void PrintConstant(const Literal& literal);

  // What comes before an item of a long list, with `/*index=5*/` at every
  // `interval`.
  void PrintSeparator(size_t index, size_t interval = 5) {
    if (index == 0) return;
    out_ << ", ";
    if (index >= interval && interval != 0 && index % interval == 0) {
      out_ << "/*index=" << uint64_t{index} << "*/";
    }
  }

 private:
  // `name=`, by field. The text of an unknown field has its own.
  static constexpr auto kMetadataKeys = [] {
    std::array<ShortText, std::size(kMetadataFields)> keys;
    for (size_t i = 0; i + 1 < keys.size(); ++i) {
      keys[i] = ShortText(kMetadataFields[i].name).Append('=');
    }
    return keys;
  }();

  template <typename Range>
  void PrintEach(std::string_view open, const Range& values,
                 std::string_view separator, std::string_view close) {
    out_ << open;
    out_.Join(values, separator,
              [this](const auto& value) { this->Print(value); });
    out_ << close;
  }
  template <SpelledEnum Enum>
  void Print(Enum value) {
    out_ << EnumName(value);
  }
  template <typename T>
  void Print(const std::vector<T>& values) {
    constexpr bool kIsSpaced = std::is_same_v<T, Computation> ||
                               std::is_same_v<T, Instruction> ||
                               std::is_same_v<T, Shape>;
    PrintEach("{", values, kIsSpaced ? ", " : ",", "}");
  }

  // value_printer.cc
  void Print(bool value) { out_ << (value ? "true" : "false"); }
  void Print(int64_t value) { out_ << value; }
  void Print(float value);
  void Print(double value);
  void Print(const std::string& text) { PrintString(text); }
  void Print(const Shape& shape) { out_ << shape.ToString(); }
  void Print(const ProgramShape& shape);
  void Print(Computation computation);
  void Print(Instruction instruction);
  void Print(const RawText& raw) { out_ << raw.text; }
  void Print(const BackendConfig& config);
  void Print(const FrontendAttributes& attributes);
  void Print(const Window& window);
  void Print(const Padding& padding);
  void Print(const SliceRanges& ranges);
  void Print(const DimensionLabels& labels);
  void Print(const SparsityConfig& config);
  void Print(const ResultAccuracy& accuracy);
  void Print(const Statistics& statistics);
  void Print(const OperandAliases& aliases);
  void Print(const ParameterAliases& aliases);
  void Print(const BufferDonors& donors);
  void Print(const OriginalArray& array);
  void Print(const Origin& origin);
  void Print(const OriginRecoveryTable& table);
  template <typename Float>
  void PrintReal(Float value);
  HLO_OUT_OF_LINE void PrintUnusualValue(const MetadataEntry& entry);
  void PrintJsonOrString(std::string_view text);
  void PrintAlias(const Alias& alias);
  void PrintName(std::string_view name, char quote);
  void PrintTree(const Origin& origin);
  void PrintIndented(const Module& module);

  // sharding_printer.cc
  void Print(const Sharding& sharding);
  void Print(const ShardingDomain& domain);
  void Print(const ReplicaGroups& groups);
  void Print(const Metadata& metadata);
  void Print(const DeviceList& devices);
  void Print(const Mesh& mesh);
  void Print(const AxisRef& axis);
  void PrintSingle(const Sharding& sharding);
  void PrintTiles(const Sharding& sharding);
  void PrintNamed(const NamedSharding& named);
  void PrintShardingMetadata(const Sharding& sharding);

  // literal_printer.cc
  void Print(const Literal& literal);  // With its shapes.
  void PrintContents(const Literal& literal);

  const PrintOptions& options_;
  const Losses losses_{options_};
  TextBuffer& out_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_VALUE_PRINTER_H_
