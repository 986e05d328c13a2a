#ifndef HLO_EXPORT_VIEWER_INTERNAL_PAGE_TEMPLATE_H_
#define HLO_EXPORT_VIEWER_INTERNAL_PAGE_TEMPLATE_H_

#include <string_view>

namespace hlo::internal {

// All of page/ as one file of HTML. embed.awk writes the definition.
std::string_view PageTemplate();

}  // namespace hlo::internal

#endif  // HLO_EXPORT_VIEWER_INTERNAL_PAGE_TEMPLATE_H_
