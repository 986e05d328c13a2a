// Lets edits put off work until something is read, which any number of threads
// may then do at once.

#ifndef HLO_IR_INTERNAL_STALE_FLAG_H_
#define HLO_IR_INTERNAL_STALE_FLAG_H_

namespace hlo::internal {

// Not a std::atomic, because records are copied into their arena.
class StaleFlag {
 public:
  bool is_set() const { return __atomic_load_n(&is_set_, __ATOMIC_ACQUIRE); }
  void Set(bool value) { __atomic_store_n(&is_set_, value, __ATOMIC_RELEASE); }

 private:
  bool is_set_ = false;
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_STALE_FLAG_H_
