// A released path of the header below.

#ifndef HLO_PRINTER_JSON_H_
#define HLO_PRINTER_JSON_H_

#include "hlo/export/json/json.h"  // IWYU pragma: export

#endif  // HLO_PRINTER_JSON_H_
