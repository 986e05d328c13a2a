#include "hlo/shape/shape_index.h"

#include <ostream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace hlo {

std::string ShapeIndexView::ToString() const {
  return absl::StrCat("{", absl::StrJoin(*this, ","), "}");
}

std::ostream& operator<<(std::ostream& out, ShapeIndexView index) {
  return out << index.ToString();
}

std::ostream& operator<<(std::ostream& out, const ShapeIndex& index) {
  return out << index.ToString();
}

}  // namespace hlo
