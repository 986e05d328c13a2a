#include "hlo/ir/internal/metadata_fields.h"

#include <string>

#include "absl/types/span.h"
#include "hlo/ir/metadata.h"

namespace hlo::internal {

MetadataEntries ToEntries(const Metadata& metadata) {
  MetadataEntries entries;
  const auto add = [&](const MetadataEntry& entry) {
    if (!entry.is_blank()) entries.push_back(entry);
  };
  for (const MetadataFieldInfo& info : kMetadataFields) {
    const auto field = static_cast<MetadataField>(&info - kMetadataFields);
    if (info.text != nullptr) {
      add({field, metadata.*info.text});
    } else if (info.number != nullptr) {
      add({field, metadata.*info.number});
    } else if (info.numbers != nullptr) {
      add({field, absl::MakeConstSpan(metadata.*info.numbers)});
    } else if (info.optional_text != nullptr) {
      if (const auto& text = metadata.*info.optional_text) add({field, *text});
    } else {
      for (const std::string& text : metadata.unknown_fields)
        add({field, text});
    }
  }
  return entries;
}

Metadata FromEntries(absl::Span<const MetadataEntry> entries) {
  Metadata metadata;
  for (const MetadataEntry& entry : entries) {
    const MetadataFieldInfo& info = InfoOf(entry.field());
    if (info.text != nullptr) {
      metadata.*info.text = entry.text();
    } else if (info.number != nullptr) {
      metadata.*info.number = entry.number();
    } else if (info.numbers != nullptr) {
      (metadata.*info.numbers)
          .assign(entry.numbers().begin(), entry.numbers().end());
    } else if (info.optional_text != nullptr) {
      metadata.*info.optional_text = entry.text();
    } else {
      metadata.unknown_fields.emplace_back(entry.text());
    }
  }
  return metadata;
}

const MetadataEntry* FindEntry(absl::Span<const MetadataEntry> entries,
                               MetadataField field) {
  for (const MetadataEntry& entry : entries) {
    if (entry.field() == field) return &entry;
  }
  return nullptr;
}

}  // namespace hlo::internal
