// A QEMU plugin that compares two runs between the markers. The second must enter the same blocks
// of instructions as the first, and load and store at the same addresses. Otherwise the emulator
// ends with status 1.
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>

#include "qemu.h"

namespace pqcpp::test {
namespace {

struct Place {
  std::uint64_t address;
  const char* function;
};

struct Step {
  std::uint32_t entered;    ///< The low half of a block's address.
  std::uint32_t footprint;  ///< A digest of the accesses of the block before it.
};

enum class Phase { kBefore, kFirst, kBetween, kSecond, kAfter };

constexpr Place kMarker{0, "a marker"};

std::deque<Place> places;
std::deque<Step> firstRun;
std::deque<Step>::const_iterator expected;
Phase phase = Phase::kBefore;
const Place* latest = &kMarker;
std::uint64_t footprint;

[[noreturn]] void fail(const char* fault) {
  std::fprintf(stderr, "%s, in the block at %#" PRIx64 " of %s\n", fault, latest->address,
               latest->function);
  std::_Exit(1);
}

/// The first run's last step is the marker, so a longer second run fails before it passes that.
void enter(const Place& place) {
  const Step step{static_cast<std::uint32_t>(place.address),
                  static_cast<std::uint32_t>(footprint >> 32)};
  if (phase == Phase::kFirst) firstRun.push_back(step);
  if (phase == Phase::kSecond) {
    if (step.entered != expected->entered) fail("a branch depends on a secret");
    if (step.footprint != expected->footprint) fail("an address depends on a secret");
    ++expected;
  }
  latest = &place;
  footprint = 0;
}

void begin(unsigned /*cpu*/, void* /*context*/) {
  phase = phase == Phase::kBefore ? Phase::kFirst : Phase::kSecond;
  expected = firstRun.begin();
  footprint = 0;
}

void end(unsigned /*cpu*/, void* /*context*/) {
  enter(kMarker);
  if (phase == Phase::kSecond) std::printf("%zu blocks agree\n", firstRun.size());
  std::fflush(stdout);
  phase = phase == Phase::kFirst ? Phase::kBetween : Phase::kAfter;
}

void onEntry(unsigned /*cpu*/, void* place) { enter(*static_cast<const Place*>(place)); }

/// `instruction` tells apart two conditional accesses to one address.
void onAccess(unsigned /*cpu*/, std::uint32_t /*kind*/, std::uint64_t address, void* instruction) {
  constexpr std::uint64_t kOddMultiplier = 0x9E37'79B9'7F4A'7C15;
  const std::uint64_t access = address ^ reinterpret_cast<std::uintptr_t>(instruction) << 48;
  footprint = (footprint + access + 1) * kOddMultiplier;
}

void onTranslation(std::uint64_t /*plugin*/, Block* block) {
  if (hookMarker(block, "beginWatching", begin) || hookMarker(block, "endWatching", end)) return;
  places.push_back({qemu_plugin_tb_vaddr(block), functionOf(block)});
  qemu_plugin_register_vcpu_tb_exec_cb(block, onEntry, kReadsNoRegisters, &places.back());
  for (std::uintptr_t i = 0; i < qemu_plugin_tb_n_insns(block); ++i) {
    qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), onAccess, kReadsNoRegisters,
                                     kLoadsAndStores, reinterpret_cast<void*>(i));
  }
}

}  // namespace

extern "C" int qemu_plugin_install(std::uint64_t plugin, const void* /*emulator*/, int /*argc*/,
                                   char** /*argv*/) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, onTranslation);
  return 0;
}

}  // namespace pqcpp::test
