// For the code that runs for every instruction, where a call costs as much as
// the work. The compiler's own budget for inlining is spent long before it gets
// there.

#ifndef HLO_BASE_INTERNAL_INLINING_H_
#define HLO_BASE_INTERNAL_INLINING_H_

#define HLO_ALWAYS_INLINE [[gnu::always_inline]] inline

// Inlines all that a function calls, down to those marked as below. It is for
// leaves: on a rule that reaches the whole grammar, GCC never finishes.
#define HLO_FLATTEN [[gnu::flatten]]
#define HLO_OUT_OF_LINE [[gnu::noinline]]
// For errors and warnings.
#define HLO_COLD [[gnu::cold, gnu::noinline]]

#endif  // HLO_BASE_INTERNAL_INLINING_H_
