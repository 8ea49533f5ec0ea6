// What the adapters for C++ and for C both do around a core.
#pragma once

#include <functional>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/fixed_timing.h"
#include "common/base/stack_eraser.h"
#include "core/arena.h"
#include "core/status.h"

namespace pqcpp {

/// A borrowed Status(Arena&). std::function would allocate.
class CoreOperation {
 public:
  template <class Function>
  CoreOperation(const Function& function)  // NOLINT(*-explicit-*)
      : function_(&function), call_([](const void* erased, Arena& work) -> Status {
          return (*static_cast<const Function*>(erased))(work);
        }) {}

  Status operator()(Arena& work) const { return call_(function_, work); }

  /// With data-independent timing, and then the stack is erased.
  PQCPP_INLINE Status runWithSecrets(Arena& work, Frames frames) const {
    const FixedTiming fixedTiming;
    const StackEraser eraser(frames);
    return callInOwnFrame(work);
  }

 private:
  PQCPP_NOINLINE Status callInOwnFrame(Arena& work) const { return (*this)(work); }

  const void* function_;
  Status (*call_)(const void*, Arena&);
};

inline bool overlap(Bytes a, Bytes b) {
  const std::less<> before;
  return !a.empty() && !b.empty() && before(a.data(), b.data() + b.size()) &&
         before(b.data(), a.data() + a.size());
}

}  // namespace pqcpp
