#include "hlo/python/handles.h"

#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo::python {
namespace {

using internal::Access;

// Guarded by the GIL.
auto& SharedModules() {
  static auto* const modules =
      new absl::flat_hash_map<const internal::ModuleData*, SharedModule*>;
  return *modules;
}

}  // namespace

SharedModule::SharedModule(Module module, Diagnostics warnings)
    : module_(std::move(module)), warnings_(std::move(warnings)) {
  SharedModules()[&Access::Data(module_)] = this;
}

SharedModule::~SharedModule() { SharedModules().erase(&Access::Data(module_)); }

std::shared_ptr<SharedModule> SharedModule::Of(Computation part) {
  return SharedModules().at(Access::Record(part).module)->shared_from_this();
}

}  // namespace hlo::python
