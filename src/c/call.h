// What every call of the C interface does first and last.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "core/arena.h"
#include "core/scheme_info.h"
#include "core/status.h"
#include "pqcpp/core.h"

/// Returns from the enclosing function if the step fails.
#define PQCPP_C_TRY(...)                                                           \
  do {                                                                             \
    if (const pqcpp_status tried = (__VA_ARGS__); tried != PQCPP_OK) return tried; \
  } while (false)

namespace pqcpp::c {

/// The workspace for an arena of that size, wherever the workspace lies.
constexpr std::size_t workspaceFor(std::size_t arenaBytes) {
  return arenaBytes + Arena::kAlignment - 1;
}

/// Ends the message that `env` may have. `scheme` is a pqcpp_scheme or a pqcpp_verifier.
pqcpp_status startCall(pqcpp_env* env, const void* scheme);

/// The aligned start of the workspace, for an arena of that size.
pqcpp_status claimWorkspace(const pqcpp_env& env, MutableBytes& block, std::size_t arenaBytes);

/// Refuses a null buffer that is not empty, and one that reaches into the workspace.
pqcpp_status checkBuffer(const pqcpp_env& env, const void* data, std::size_t size);

/// Gives `env` the reason.
inline pqcpp_status report(pqcpp_env& env, Status status) {
  static_assert(PQCPP_OK == static_cast<int>(Outcome::kOk) &&
                PQCPP_REJECTED == static_cast<int>(Outcome::kRejected) &&
                PQCPP_MALFORMED == static_cast<int>(Outcome::kMalformed) &&
                PQCPP_NO_RANDOMNESS == static_cast<int>(Outcome::kNoRandomness) &&
                PQCPP_MESSAGE_CHANGED == static_cast<int>(Outcome::kMessageChanged));
  env.detail = status.reason;
  return static_cast<pqcpp_status>(status.outcome);
}

inline pqcpp_status checkContext(MessageFrame frame, std::size_t contextBytes) {
  if (frame == MessageFrame::kNone && contextBytes != 0) return PQCPP_NO_CONTEXT;
  return contextBytes > PQCPP_MAX_CONTEXT_BYTES ? PQCPP_CONTEXT_LENGTH : PQCPP_OK;
}

/// What stands before the context: of M' in FIPS 204 and 205, a zero for no pre-hash and then the
/// context's length. A frame has the last none, one or two of these.
class FrameHead {
 public:
  FrameHead(MessageFrame frame, std::size_t contextBytes)
      : both_{0, static_cast<std::uint8_t>(contextBytes)}, frame_(frame) {}

  [[nodiscard]] Bytes bytes() const {
    static_assert(MessageFrame::kNone == MessageFrame{0} &&
                  MessageFrame::kContext == MessageFrame{1} &&
                  MessageFrame::kContextAndPreHash == MessageFrame{2});
    return Bytes(both_).last(static_cast<std::size_t>(frame_));
  }

 private:
  ByteArray<2> both_;
  MessageFrame frame_;
};

/// What pqcpp_env::signing points to. Through this, a verifier links nothing to wipe with.
class SecretsInWorkspace {
 public:
  /// Wipes them, and this object with them.
  virtual void erase() = 0;

 protected:
  ~SecretsInWorkspace() = default;
};

}  // namespace pqcpp::c
