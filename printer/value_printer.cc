#include "hlo/printer/internal/value_printer.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

// Whether the brace that `text` opens with is closed by its last character.
bool IsOneBracedGroup(std::string_view text) {
  if (!text.starts_with('{')) return false;
  size_t depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += text[i] == '\\' ? 1 : 0;
    } else if (text[i] == '{') {
      ++depth;
    } else if (text[i] == '}' && --depth == 0) {
      return i + 1 == text.size();
    }
  }
  return false;
}

// One of the three parts of dimension labels.
std::string EncodeLabels(std::string_view letters, int64_t first,
                         int64_t second, const IntList& spatial) {
  // Only a hand-made value could be out of this range.
  constexpr int64_t kMostLabels = 1 << 16;
  std::string labels;
  const auto place = [&](int64_t position, char label) {
    if (position < 0 || position >= kMostLabels) return;
    if (position >= std::ssize(labels)) labels.resize(position + 1, '?');
    labels[position] = label;
  };
  place(first, letters[0]);
  place(second, letters[1]);
  char digit = '0';
  for (const int64_t position : spatial) place(position, digit++);
  return labels;
}

}  // namespace

void ValuePrinter::PrintAny(const AttributeValue& value) {
  value.Visit([this](const auto& typed) { Print(typed); });
}

// Six digits, as XLA prints; or as many as it takes to read the same value.
template <typename Float>
void ValuePrinter::PrintReal(Float value) {
  if (losses_.float_digits) {
    out_.AppendNumber(value, std::chars_format::general, 6);
  } else if (!out_.AppendIfExact(value, 6)) {
    out_.AppendNumber(value);
  }
}

void ValuePrinter::Print(float value) { PrintReal(value); }

void ValuePrinter::Print(double value) { PrintReal(value); }

void ValuePrinter::PrintString(std::string_view text) {
  out_ << '"' << absl::CEscape(ToAbsl(text)) << '"';
}

// XLA does not escape these, and then cannot read its own text.
void ValuePrinter::PrintName(std::string_view name, char quote) {
  out_ << quote;
  losses_.quoting ? out_ << name : out_ << absl::CEscape(ToAbsl(name));
  out_ << quote;
}

void ValuePrinter::PrintJsonOrString(std::string_view text) {
  // Spaces around it and carriage returns in it would not be read back.
  const bool is_bare =
      !losses_.quoting
          ? IsOneBracedGroup(text) && text.find('\r') == std::string_view::npos
          : IsOneBracedGroup(ToStd(absl::StripAsciiWhitespace(ToAbsl(text))));
  if (is_bare) {
    out_ << text;
  } else {
    PrintString(text);
  }
}

void ValuePrinter::Print(const BackendConfig& config) {
  if (!losses_.retired_config) return PrintJsonOrString(config.text);
  PrintJsonOrString(XlaBackendConfig(config.text));
}

void ValuePrinter::PrintUnusualValue(const MetadataEntry& entry) {
  if (entry.field() == MetadataField::kUnknown) {
    out_ << entry.text();
  } else if (InfoOf(entry.field()).numbers != nullptr) {
    PrintEach("{", entry.numbers(), ",", "}");
  } else {
    PrintString(entry.text());
  }
}

void ValuePrinter::Print(const ProgramShape& shape) {
  out_ << "{(";
  for (size_t i = 0; i < shape.parameters.size(); ++i) {
    PrintSeparator(i);
    Print(shape.parameters[i]);
  }
  out_ << ")->" << shape.result.ToString() << '}';
}

void ValuePrinter::Print(Computation computation) {
  out_ << (options_.print_percent ? "%" : "") << computation.name();
}

void ValuePrinter::Print(Instruction instruction) {
  out_ << (options_.print_percent ? "%" : "") << instruction.name();
}

void ValuePrinter::Print(const FrontendAttributes& attributes) {
  out_ << '{';
  out_.Join(attributes, ",", [this](const auto& entry) {
    out_ << entry.first << '=';
    PrintJsonOrString(entry.second);
  });
  out_ << '}';
}

void ValuePrinter::Print(const Window& window) {
  using Dimension = WindowDimension;
  // A field is printed if some dimension does not have the usual value.
  const auto print_field = [&](std::string_view key, auto... members) {
    const bool is_usual = std::ranges::all_of(window, [&](const Dimension& d) {
      return ((d.*members == Dimension().*members) && ...);
    });
    if (is_usual && (window.empty() || key != "size=")) return;
    out_ << key;
    out_.Join(window, "x", [&](const Dimension& d) {
      const int64_t numbers[] = {d.*members...};
      out_.Join(numbers, "_");
    });
  };
  out_ << '{';
  print_field("size=", &Dimension::size);
  print_field(" stride=", &Dimension::stride);
  print_field(" pad=", &Dimension::padding_low, &Dimension::padding_high);
  print_field(" lhs_dilate=", &Dimension::base_dilation);
  print_field(" rhs_dilate=", &Dimension::window_dilation);
  print_field(" rhs_reversal=", &Dimension::is_reversed);
  out_ << '}';
}

void ValuePrinter::Print(const Padding& padding) {
  const bool has_interior = std::ranges::any_of(
      padding, [](const PaddingDimension& d) { return d.interior != 0; });
  out_.Join(padding, "x", [&](const PaddingDimension& d) {
    out_ << d.low << '_' << d.high;
    if (has_interior) out_ << '_' << d.interior;
  });
}

void ValuePrinter::Print(const SliceRanges& ranges) {
  const bool has_strides = std::ranges::any_of(
      ranges, [](const SliceRange& range) { return range.stride != 1; });
  out_ << '{';
  out_.Join(ranges, ", ", [&](const SliceRange& range) {
    out_ << '[' << range.start << ':' << range.limit;
    if (has_strides) out_ << ':' << range.stride;
    out_ << ']';
  });
  out_ << '}';
}

void ValuePrinter::Print(const DimensionLabels& labels) {
  out_ << EncodeLabels("bf", labels.input_batch, labels.input_feature,
                       labels.input_spatial)
       << '_'
       << EncodeLabels("io", labels.kernel_input_feature,
                       labels.kernel_output_feature, labels.kernel_spatial)
       << "->"
       << EncodeLabels("bf", labels.output_batch, labels.output_feature,
                       labels.output_spatial);
}

void ValuePrinter::Print(const SparsityConfig& config) {
  const auto print_operand = [this](std::string_view key,
                                    const SparsityConfig::Operand& operand) {
    out_ << key << "{sparsity=" << operand.nonzero_count << 'x'
         << operand.block_size << " dimension=" << operand.dimension
         << " stride=" << operand.stride << '}';
  };
  out_ << '{';
  if (config.lhs) print_operand("lhs=", *config.lhs);
  if (config.rhs) print_operand(config.lhs ? " rhs=" : "rhs=", *config.rhs);
  out_ << '}';
}

void ValuePrinter::Print(const ResultAccuracy& accuracy) {
  if (accuracy.mode != ResultAccuracy::Mode::kTolerance) {
    out_ << "{mode=" << kAccuracyModes[static_cast<size_t>(accuracy.mode)]
         << '}';
    return;
  }
  out_ << "{tolerance={atol=";
  Print(accuracy.absolute_tolerance);
  out_ << ",rtol=";
  Print(accuracy.relative_tolerance);
  out_ << ",ulps=" << accuracy.ulps << "}}";
}

void ValuePrinter::Print(const Statistics& statistics) {
  out_ << "{visualizing_index=" << statistics.visualizing_index;
  for (const auto& [name, value] : statistics.values) {
    out_ << ',' << name << '=';
    Print(value);
  }
  out_ << '}';
}

// All but the closing parenthesis.
void ValuePrinter::PrintAlias(const Alias& alias) {
  Print(alias.output_index);
  out_ << ": (" << alias.operand << ", ";
  Print(alias.operand_index);
}

void ValuePrinter::Print(const OperandAliases& aliases) {
  out_ << '{';
  out_.Join(aliases, ", ", [this](const Alias& alias) {
    PrintAlias(alias);
    out_ << ')';
  });
  out_ << '}';
}

void ValuePrinter::Print(const ParameterAliases& aliases) {
  out_ << "{ ";
  out_.Join(aliases.aliases, ", ", [this](const Alias& alias) {
    PrintAlias(alias);
    out_ << (alias.must_alias ? ", must-alias)" : ", may-alias)");
  });
  out_ << " }";
}

void ValuePrinter::Print(const BufferDonors& donors) {
  out_ << "{ ";
  out_.Join(donors, ", ", [this](const BufferDonor& donor) {
    out_ << '(' << donor.parameter << ", ";
    Print(donor.index);
    out_ << ')';
  });
  out_ << " }";
}

void ValuePrinter::Print(const OriginalArray& array) {
  out_ << '{';
  PrintName(array.instruction, '"');
  if (!array.index.empty()) PrintEach(" {", array.index, ",", "}");
  out_ << '}';
}

void ValuePrinter::PrintTree(const Origin& origin) {
  if (origin.kind == Origin::Kind::kSyntheticCall) {
    out_ << "[synthetic_call]";
  } else if (origin.kind == Origin::Kind::kTuple) {
    out_ << '(';
    out_.Join(origin.elements, ", ", [this](const Origin& e) { PrintTree(e); });
    out_ << ')';
  } else if (origin.array) {
    Print(*origin.array);
  } else {
    out_ << "{}";
  }
}

void ValuePrinter::Print(const Origin& origin) {
  out_ << '{';
  PrintTree(origin);
  out_ << '}';
}

void ValuePrinter::PrintIndented(const Module& module) {
  const std::string text =
      !losses_.quoting ? absl::StrReplaceAll(hlo::Print(module),
                                             {{"\\", "\\\\"}, {"\"", "\\\""}})
                       : hlo::Print(module, PrintOptions::Xla());
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    out_ << (line.empty() ? "" : "    ") << ToStd(line) << '\n';
  }
}

void ValuePrinter::Print(const OriginRecoveryTable& table) {
  out_ << "{\n";
  for (const OriginRecovery& recovery : table) {
    out_ << "  ";
    Print(recovery.original);
    out_ << " : ";
    Print(recovery.replacement);
    if (recovery.module != nullptr) {
      out_ << ",\n  \"\n";
      PrintIndented(*recovery.module);
      out_ << "  \"";
    }
    out_ << '\n';
  }
  out_ << "}\n";
}

}  // namespace hlo::internal
