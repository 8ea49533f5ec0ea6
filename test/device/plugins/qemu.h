// The few calls of QEMU's plugin interface that these plugins make. Debian packages no header for
// it. This is its version 1, which QEMU 6 to 8 load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pqcpp::test {

/// A run of instructions that is entered at its first and left after its last.
struct Block;
struct Instruction;

inline constexpr int kReadsNoRegisters = 0;
inline constexpr int kLoadsAndStores = 3;

extern "C" {
int qemu_plugin_version = 1;  // NOLINT(misc-definitions-in-headers): a plugin is one source.

void qemu_plugin_register_vcpu_tb_trans_cb(std::uint64_t plugin,
                                           void (*onTranslation)(std::uint64_t, Block*));
void qemu_plugin_register_vcpu_tb_exec_cb(Block*, void (*onEntry)(unsigned, void*), int registers,
                                          void* context);
void qemu_plugin_register_vcpu_mem_cb(Instruction*,
                                      void (*onAccess)(unsigned, std::uint32_t kind,
                                                       std::uint64_t address, void*),
                                      int registers, int accesses, void* context);
std::size_t qemu_plugin_tb_n_insns(const Block*);
std::uint64_t qemu_plugin_tb_vaddr(const Block*);
Instruction* qemu_plugin_tb_get_insn(const Block*, std::size_t index);
const char* qemu_plugin_insn_symbol(const Instruction*);
}

/// The mangled name. It lasts as long as the emulator, and has one address.
inline const char* functionOf(const Block* block) {
  const char* const name = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
  return name != nullptr ? name : "(unnamed)";
}

/// If the block is that function of markers.h, has `action` run there and returns true.
inline bool hookMarker(Block* block, std::string_view marker, void (*action)(unsigned, void*)) {
  if (functionOf(block) != marker) return false;
  qemu_plugin_register_vcpu_tb_exec_cb(block, action, kReadsNoRegisters, nullptr);
  return true;
}

}  // namespace pqcpp::test
