// hlotext._core, which the package hlotext presents.

#include <exception>

#include "hlo/base/version.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

void TranslateFailure(const std::exception_ptr& exception, void*) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure& failure) {
    PyErr_SetObject(Lookup("hlotext.errors", failure.type).ptr(),
                    Str(failure.message).ptr());
  }
}

void BindAll(nb::module_& extension) {
  nb::register_exception_translator(TranslateFailure);
  // A daemon thread may well hold a module when the interpreter exits.
  nb::set_leak_warnings(false);
  MakeForksWait();
  extension.attr("__version__") = Str(kVersion);
  BindValues(extension);
  GraphClasses classes = {
      {extension, "Module",
       "An HLO module. str() gives its text, losing nothing."},
      {extension, "Computation",
       "A function in a module, which it keeps alive."},
      {extension, "Instruction",
       "An operation in a module, which it keeps alive."},
  };
  BindGraph(classes);
  BindText(extension, classes);
  BindSourceMap(extension);
  BindWriting(extension, classes);
  BindEditor(extension, classes);
  BindPatterns(extension);
  BindPasses(extension, classes);
  BindReproducers(extension, classes);
  BindDumps(extension);
  BindTime(extension);
  BindWatch(extension);
  BindAdvice(extension);
  BindCosts(extension, classes);
}

}  // namespace
}  // namespace hlo::python

NB_MODULE(_core, extension) { hlo::python::BindAll(extension); }
