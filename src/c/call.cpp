#include "c/call.h"

#include "core/operation.h"

namespace pqcpp::c {

pqcpp_status startCall(pqcpp_env* env, const void* scheme) {
  if (env == nullptr) return PQCPP_NULL_POINTER;
  pqcpp_cancel(env);
  return scheme == nullptr ? PQCPP_NO_SCHEME : PQCPP_OK;
}

pqcpp_status claimWorkspace(const pqcpp_env& env, MutableBytes& block, std::size_t arenaBytes) {
  if (env.workspace == nullptr || env.workspace_bytes < workspaceFor(arenaBytes))
    return PQCPP_SMALL_WORKSPACE;
  const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(env.workspace)) % Arena::kAlignment;
  block = {static_cast<std::uint8_t*>(env.workspace) + gap, arenaBytes};
  return PQCPP_OK;
}

pqcpp_status checkBuffer(const pqcpp_env& env, const void* data, std::size_t size) {
  if (data == nullptr) return size == 0 ? PQCPP_OK : PQCPP_NULL_POINTER;
  if (env.workspace == nullptr) return PQCPP_SMALL_WORKSPACE;
  const Bytes workspace(static_cast<const std::uint8_t*>(env.workspace), env.workspace_bytes);
  return overlap({static_cast<const std::uint8_t*>(data), size}, workspace) ? PQCPP_OVERLAP
                                                                            : PQCPP_OK;
}

}  // namespace pqcpp::c

void pqcpp_cancel(pqcpp_env* env) {
  if (env == nullptr) return;
  if (env->signing != nullptr) static_cast<pqcpp::c::SecretsInWorkspace*>(env->signing)->erase();
  env->signing = env->verifying = nullptr;
  env->detail = "";
}

#if defined(__clang__) && !defined(_MSC_VER)
// An abstract class's virtual table names this, from the C++ run-time library. GCC makes that
// reference weak, and Clang does not.
extern "C" [[gnu::weak]] void __cxa_pure_virtual() { pqcpp::trap(); }
#endif
