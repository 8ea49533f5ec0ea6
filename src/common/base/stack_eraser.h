// Erasing what kernels leave behind: in the dead stack, where they spill, and in rare registers.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"
#include "common/base/wipe.h"

namespace pqcpp {

/// How many bytes below an operation its frames may reach. Wide lanes spill most on a CPU without
/// vectors. A test searches that stack for secrets, so these cannot fall behind.
enum class Frames : std::size_t {
  kShallow = kIsMicrocontroller ? 1664 : 6144,  ///< For the families that are fitted to a device.
  kUsual = 6144,
  kDeep = 12288,
};

/// Clears AVX-512's registers 16 to 31, if that back end can run. Little other code uses them, so a
/// secret would outlast its operation there.
void clearRareRegisters();

/// On destruction, erases those and the stack below its owner's frame.
class StackEraser {
 public:
  explicit StackEraser(Frames frames = Frames::kUsual) : frames_(frames) {}
  StackEraser(const StackEraser&) = delete;
  StackEraser& operator=(const StackEraser&) = delete;
  PQCPP_INLINE ~StackEraser() {
    if (kIsMicrocontroller && frames_ == Frames::kShallow) {
      erase<Frames::kShallow>();
    } else {
      frames_ == Frames::kDeep ? erase<Frames::kDeep>() : erase<Frames::kUsual>();
    }
  }

 private:
  template <Frames kFrames>
  PQCPP_NOINLINE static void erase() {
    ByteArray<static_cast<std::size_t>(kFrames)> frames;
    wipe(frames);
    clearRareRegisters();
  }

  Frames frames_;
};

}  // namespace pqcpp
