// The calls that handle secrets: their arguments, their generator, and the way into a core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "c/call.h"
#include "common/base/bytes.h"
#include "core/algorithm.h"
#include "core/operation.h"
#include "core/random.h"
#include "pqcpp/core.h"

namespace pqcpp::c {

inline const Algorithm& algorithmOf(const pqcpp_scheme* scheme) {
  return *reinterpret_cast<const Algorithm*>(scheme);
}

inline bool isOfKind(const pqcpp_scheme* scheme, Kind kind) {
  return scheme != nullptr && algorithmOf(scheme).info().kind == kind;
}

/// startCall(), for a call that needs that kind of scheme.
inline pqcpp_status startCall(pqcpp_env* env, const pqcpp_scheme* scheme, Kind kind) {
  PQCPP_C_TRY(startCall(env, scheme));
  return isOfKind(scheme, kind) ? PQCPP_OK : PQCPP_WRONG_KIND;
}

/// Passes each of a core's requests to the caller's function.
class CallersRandom final : public Random {
 public:
  explicit CallersRandom(const pqcpp_env& env) : env_(env) {}

  Status fill(MutableBytes out) override;

 private:
  const pqcpp_env& env_;
};

/// It may be null, which a span that is not empty may not.
struct Input {
  const std::uint8_t* data;
  std::size_t size;
};

struct Output {
  std::uint8_t* data;
  std::size_t size;
};

/// checkBuffer() for each, and no output overlaps another buffer.
pqcpp_status checkBuffers(const pqcpp_env& env, std::initializer_list<Output> outputs,
                          std::initializer_list<Input> inputs);

/// Runs `operation` in `block`, and wipes the outputs if it fails.
pqcpp_status runIn(pqcpp_env& env, MutableBytes block, Frames frames,
                   std::initializer_list<Output> outputs, CoreOperation operation);

/// Checks the workspace and the buffers, and then does that.
pqcpp_status run(pqcpp_env& env, std::size_t arenaBytes, Frames frames,
                 std::initializer_list<Output> outputs, std::initializer_list<Input> inputs,
                 CoreOperation operation);

}  // namespace pqcpp::c
