// A QEMU plugin that counts each function's instructions between the markers.
//
//     -plugin counter.so,output=FILE
//
// At each endWatching() it appends a line "COUNT FUNCTION" for each function that ran. An
// instruction that an IT block skips is counted, as it takes a cycle too.
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <map>
#include <string_view>

#include "qemu.h"

namespace pqcpp::test {
namespace {

struct Charge {
  std::uint64_t* account;
  std::size_t instructions;
};

std::FILE* output;
std::map<const char*, std::uint64_t> accounts;
std::deque<Charge> charges;

void begin(unsigned /*cpu*/, void* /*context*/) {
  for (auto& [function, count] : accounts) count = 0;
}

void end(unsigned /*cpu*/, void* /*context*/) {
  for (const auto& [function, count] : accounts) {
    if (count != 0) std::fprintf(output, "%" PRIu64 " %s\n", count, function);
  }
  std::fflush(output);
}

void onEntry(unsigned /*cpu*/, void* context) {
  const Charge& charge = *static_cast<const Charge*>(context);
  *charge.account += charge.instructions;
}

void onTranslation(std::uint64_t /*plugin*/, Block* block) {
  if (hookMarker(block, "beginWatching", begin) || hookMarker(block, "endWatching", end)) return;
  charges.push_back({&accounts[functionOf(block)], qemu_plugin_tb_n_insns(block)});
  qemu_plugin_register_vcpu_tb_exec_cb(block, onEntry, kReadsNoRegisters, &charges.back());
}

}  // namespace

extern "C" int qemu_plugin_install(std::uint64_t plugin, const void* /*emulator*/, int argc,
                                   char** argv) {
  constexpr std::string_view kOption = "output=";
  if (argc != 1 || !std::string_view(argv[0]).starts_with(kOption)) return 1;
  output = std::fopen(argv[0] + kOption.size(), "a");
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, onTranslation);
  return output == nullptr ? 1 : 0;
}

}  // namespace pqcpp::test
