// The memory of one operation, and its erasure.
#pragma once

#include <cstddef>

#include "common/bytes.h"
#include "common/compiler.h"
#include "common/simd/target.h"
#include "common/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp)

/// On destruction, erases the dead stack below its owner's frame, where kernels spill registers.
/// A test searches that stack for secrets, so kDepth cannot fall behind.
template <std::size_t kDepth = 6144>
class StackEraser {
 public:
  StackEraser() = default;
  StackEraser(const StackEraser&) = delete;
  StackEraser& operator=(const StackEraser&) = delete;
  PQCPP_INLINE ~StackEraser() { erase(); }

 private:
  PQCPP_NOINLINE static void erase() {
    ByteArray<kDepth> frames;
    wipe(frames);
  }
};

template <class Operation, class Workspace>
PQCPP_NOINLINE auto callInOwnFrame(const Operation& operation, Workspace& workspace) {
  return operation(workspace);
}

/// Returns operation(workspace) for a new Workspace on the stack. However the call ends, the frames
/// that it used are erased, and the workspace's destructor wipes its secrets.
template <class Workspace, class Parameters, class Operation>
auto withWorkspace(const Parameters& parameters, const Operation& operation) {
  Workspace workspace(parameters);
  const StackEraser eraser;
  return callInOwnFrame(operation, workspace);
}

PQCPP_END_BACKEND
