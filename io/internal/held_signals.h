// Keeps Ctrl-C and its like from ending the process in the middle of a write.

#ifndef HLO_IO_INTERNAL_HELD_SIGNALS_H_
#define HLO_IO_INTERNAL_HELD_SIGNALS_H_

namespace hlo::internal {

// While one lives on any thread, a signal that would end the process waits, and
// it ends the process when the last one goes. A signal that the program handles
// or ignores is left alone. A mask would not do, since it covers one thread.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  ~HeldSignals();

  // Whether a signal is waiting, so that nothing new should begin.
  bool is_interrupted() const;
};

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_HELD_SIGNALS_H_
