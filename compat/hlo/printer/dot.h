// A released path of the header below.

#ifndef HLO_PRINTER_DOT_H_
#define HLO_PRINTER_DOT_H_

#include "hlo/export/dot/dot.h"  // IWYU pragma: export

#endif  // HLO_PRINTER_DOT_H_
