#include "test/taint/stepper.h"

#include <Zydis/Zydis.h>
#include <cpuid.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

namespace pqcpp::test {

/// The registers of the function, between its steps.
struct alignas(64) Guest {
  std::array<std::uint8_t, 4096> vectors;  ///< An XSAVE area.
  std::array<std::uint64_t, 16> general;
  std::uint64_t flags;
  std::uint64_t hostStack;
  const void* code;
};

extern "C" {
Guest pqcppGuest;
void pqcppEnterGuest();
void pqcppLeaveGuest();
extern const std::uint8_t __executable_start;  // NOLINT(*-reserved-identifier): the linker's.
}

__asm__(R"(
  .pushsection .text
  .macro forEachRegister action
    .set place, 4096
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
      \action %\name, pqcppGuest+place(%rip)
      .set place, place + 8
    .endr
  .endm
  .macro restore register, memory
    mov \memory, \register
  .endm
  .macro vectors action
    mov $0xE7, %eax
    xor %edx, %edx
    \action pqcppGuest(%rip)
  .endm

pqcppEnterGuest:
  .irp name, rbx, rbp, r12, r13, r14, r15
    push %\name
  .endr
  mov %rsp, pqcppGuest+4232(%rip)
  vectors xrstor
  pushq pqcppGuest+4224(%rip)
  popfq
  forEachRegister restore
  jmp *pqcppGuest+4240(%rip)

pqcppLeaveGuest:
  forEachRegister mov
  mov pqcppGuest+4232(%rip), %rsp
  pushfq
  popq pqcppGuest+4224(%rip)
  vectors xsave
  .irp name, r15, r14, r13, r12, rbp, rbx
    pop %\name
  .endr
  ret
  .popsection
)");
static_assert(offsetof(Guest, general) == 4096 && offsetof(Guest, flags) == 4224 &&
              offsetof(Guest, hostStack) == 4232 && offsetof(Guest, code) == 4240);

void fail(const char* fault, std::uint64_t instruction) {
  const auto offset = instruction - reinterpret_cast<std::uint64_t>(&__executable_start);
  std::fprintf(stderr, instruction == 0 ? "%s\n" : "%s, in the step at %#lx\n", fault, offset);
  _exit(1);
}

namespace {

Guest& guest = pqcppGuest;

// A set of registers has a bit for each general one, and these.
constexpr std::uint32_t kMasks = 1U << 16;
constexpr std::uint32_t kOthers = 1U << 17;

std::uint32_t bitOf(ZydisRegister name) {
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
  if (whole >= ZYDIS_REGISTER_RAX && whole <= ZYDIS_REGISTER_R15)
    return 1U << (whole - ZYDIS_REGISTER_RAX);
  return name > ZYDIS_REGISTER_K0 && name <= ZYDIS_REGISTER_K7 ? kMasks : 0;
}

std::uint64_t valueOf(std::uint32_t bit) {
  return bit == 0 ? 0 : guest.general.at(static_cast<std::size_t>(std::countr_zero(bit)));
}

/// A word of one component of the XSAVE area. The first two have fixed places.
std::uint64_t savedWord(unsigned component, std::size_t index) {
  constexpr std::size_t kComponentsInUse = 512;
  static const auto offsets = [] {
    std::array<unsigned, 8> all{0, 160};
    std::array<unsigned, 3> unused{};
    for (unsigned i = 2; i < all.size(); ++i)
      __cpuid_count(0xD, i, unused[0], all[i], unused[1], unused[2]);
    return all;
  }();
  std::uint64_t word = 0;
  if ((guest.vectors[kComponentsInUse] >> component & 1) != 0)
    std::memcpy(&word, &guest.vectors.at(offsets[component] + 8 * index), sizeof word);
  return word;
}

std::uint64_t maskNumbered(std::size_t number) { return savedWord(5, number); }

std::uint64_t wordOfVector(ZydisRegister name, std::size_t i) {
  const auto number = static_cast<std::size_t>(static_cast<std::uint8_t>(ZydisRegisterGetId(name)));
  if (number >= 16) return savedWord(7, 8 * (number - 16) + i);
  return i < 4 ? savedWord(i < 2 ? 1 : 2, 2 * number + i % 2) : savedWord(6, 4 * number + i - 4);
}

/// A memory operand, less its displacement.
struct Access {
  std::uint32_t base = 0, index = 0, scale = 0;
  std::size_t mask = 0;                         ///< The number of its register, or zero.
  ZydisRegister indices = ZYDIS_REGISTER_NONE;  ///< Of a gather or a scatter.

  [[nodiscard]] std::uint64_t address() const { return valueOf(base) + valueOf(index) * scale; }
  bool operator==(const Access&) const = default;
};

struct Instruction {
  std::uint64_t address;
  ZydisDecodedInstruction is;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> all;

  explicit Instruction(std::uint64_t at) : address(at) {
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, bytes(), ZYDIS_MAX_INSTRUCTION_LENGTH, &is,
                                           all.data())))
      fail("an instruction is unknown", at);
  }

  [[nodiscard]] const std::uint8_t* bytes() const {
    return reinterpret_cast<const std::uint8_t*>(address);
  }
  [[nodiscard]] std::uint64_t end() const { return address + is.length; }
  [[nodiscard]] auto operands() const { return std::span(all).first(is.operand_count); }

  /// It is four rotations of RDI, and then this exchange of RBX with itself.
  [[nodiscard]] bool isRequest() const {
    constexpr std::array<std::uint8_t, 7> kEnd{0x48, 0xC1, 0xC7, 0x33, 0x48, 0x87, 0xDB};
    return is.mnemonic == ZYDIS_MNEMONIC_XCHG && std::equal(kEnd.begin(), kEnd.end(), bytes() - 4);
  }

  [[nodiscard]] bool endsAStep() const {
    return is.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE || isRequest();
  }

  template <class Visit>
  void forEachAccess(const Visit& visit) const {
    if (is.mnemonic == ZYDIS_MNEMONIC_NOP) return;
    if ((is.attributes & ZYDIS_ATTRIB_HAS_REP) != 0)
      visit(Access{.base = bitOf(ZYDIS_REGISTER_RCX)});
    const auto mask = static_cast<std::size_t>(std::max(0, is.avx.mask.reg - ZYDIS_REGISTER_K0));
    for (const ZydisDecodedOperand& operand : operands()) {
      if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN)
        continue;
      Access access{bitOf(operand.mem.base), bitOf(operand.mem.index), operand.mem.scale, mask};
      if (operand.mem.type == ZYDIS_MEMOP_TYPE_VSIB) access.indices = operand.mem.index;
      visit(access);
    }
  }
};

/// Executable memory within reach of an instruction's RIP-relative operands.
class CodeRoom {
 public:
  CodeRoom() {
    void* const far =
        mmap(nullptr, inProgram_.size(), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    rooms_ = {std::span(inProgram_), std::span(static_cast<std::uint8_t*>(far), inProgram_.size())};
    for (const std::span<std::uint8_t> room : rooms_) {
      if (mprotect(room.data(), room.size(), PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        fail("cannot get executable memory");
    }
  }

  std::span<std::uint8_t>& near(std::uint64_t address) {
    return *std::ranges::min_element(rooms_, {}, [=](std::span<std::uint8_t> room) {
      return std::abs(
          static_cast<std::int64_t>(reinterpret_cast<std::uint64_t>(room.data()) - address));
    });
  }

 private:
  alignas(4096) static inline std::array<std::uint8_t, 1 << 24> inProgram_;
  std::array<std::span<std::uint8_t>, 2> rooms_;
};

template <class Value>
void put(std::span<std::uint8_t>& room, const Value* values, std::size_t size = sizeof(Value)) {
  if (size > room.size()) fail("there is no more room for code");
  std::memcpy(room.data(), values, size);
  room = room.subspan(size);
}

struct Step {
  const std::uint8_t* code;
  std::pmr::vector<Access> accesses;
  Instruction following;  ///< The first that was not copied.

  Step(std::uint64_t address, std::span<std::uint8_t>& room, std::pmr::memory_resource& memory)
      : code(room.data()), accesses(&memory), following(address) {
    for (std::uint32_t written = 0; !following.endsAStep();
         following = Instruction(following.end())) {
      std::uint32_t needed = 0;
      following.forEachAccess([&](Access a) {
        needed |= a.base | a.index | (a.mask != 0 ? kMasks : 0) |
                  (a.indices != ZYDIS_REGISTER_NONE ? kOthers : 0);
      });
      if ((needed & written) != 0) break;
      following.forEachAccess([&](Access a) {
        if (std::ranges::count(accesses, a) == 0) accesses.push_back(a);
      });
      for (const ZydisDecodedOperand& operand : following.operands()) {
        if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER &&
            (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0)
          written |= bitOf(operand.reg.value) | kOthers;
      }
      copyFollowing(room);
    }
    constexpr std::array<std::uint8_t, 6> kJumpToAddressAfter{0xFF, 0x25};
    const auto leave = &pqcppLeaveGuest;
    put(room, &kJumpToAddressAfter);
    put(room, &leave);
  }

 private:
  void copyFollowing(std::span<std::uint8_t>& room) const {
    std::uint8_t* const copy = room.data();
    put(room, following.bytes(), following.is.length);
    if ((following.is.attributes & ZYDIS_ATTRIB_IS_RELATIVE) == 0) return;
    const std::int64_t distance = following.is.raw.disp.value + (following.bytes() - copy);
    if (distance != static_cast<std::int32_t>(distance))
      fail("an operand is out of reach", following.address);
    std::memcpy(copy + following.is.raw.disp.offset, &distance, 4);
  }
};

/// The low four bits of a conditional jump's opcode.
bool conditionHolds(unsigned condition) {
  const auto flag = [](int bit) { return (guest.flags >> bit & 1) != 0; };
  const bool carry = flag(0), parity = flag(2), zero = flag(6), sign = flag(7), overflow = flag(11);
  const std::array plain{overflow,
                         carry,
                         zero,
                         carry || zero,
                         sign,
                         parity,
                         sign != overflow,
                         zero || sign != overflow};
  return plain[condition / 2] != (condition % 2 != 0);
}

std::uint64_t& wordAt(std::uint64_t address) { return *reinterpret_cast<std::uint64_t*>(address); }

std::uint64_t targetOf(const Instruction& jump) {
  const ZydisDecodedOperand& operand = jump.all[0];
  if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) return valueOf(bitOf(operand.reg.value));
  if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) return jump.end() + operand.imm.value.u;
  const Access access{bitOf(operand.mem.base), bitOf(operand.mem.index), operand.mem.scale};
  const std::uint64_t start =
      operand.mem.base == ZYDIS_REGISTER_RIP ? jump.end() : access.address();
  return wordAt(start + static_cast<std::uint64_t>(operand.mem.disp.value));
}

/// Returns where the next step begins.
std::uint64_t interpret(const Instruction& last, Observer& observer) {
  std::uint64_t& stack = guest.general[kRsp];
  if (!last.endsAStep()) return last.address;
  if (last.isRequest()) {
    guest.general[kRdx] = observer.serve(&wordAt(guest.general[kRax]));
    return last.end();
  }
  if (last.is.mnemonic == ZYDIS_MNEMONIC_RET) return wordAt((stack += 8) - 8);
  const std::uint64_t target = targetOf(last);
  if (last.is.mnemonic == ZYDIS_MNEMONIC_CALL) wordAt(stack -= 8) = last.end();
  if (last.is.meta.category != ZYDIS_CATEGORY_COND_BR) return target;
  if (last.is.mnemonic == ZYDIS_MNEMONIC_JRCXZ)  // Crypto++ adds its integers with it.
    return guest.general[kRcx] == 0 ? target : last.end();
  if (last.is.opcode >> 4 == 0xE) fail("LOOP and JECXZ are not interpreted", last.address);
  return conditionHolds(last.is.opcode & 15U) ? target : last.end();
}

std::uint64_t footprintOf(const Step& step) {
  std::uint64_t digest = guest.general[kRsp];
  const auto add = [&](std::uint64_t word) {
    digest = (digest ^ word) * 0x9E37'79B9'7F4A'7C15;
    digest ^= digest >> 32;
  };
  for (const Access& access : step.accesses) {
    add(access.address());
    if (access.mask != 0) add(maskNumbered(access.mask));
    if (access.indices == ZYDIS_REGISTER_NONE) continue;
    const std::size_t words =
        ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, access.indices) / 64U;
    for (std::size_t i = 0; i < words; ++i) add(wordOfVector(access.indices, i));
  }
  return digest;
}

}  // namespace

int runInSteps(int (*function)(int, char**), int argc, char** argv, Observer& observer) {
  alignas(16) static std::array<std::uint64_t, 1 << 20>
      stack;  // It returns to the zero at its end.
  static std::array<std::byte, 1 << 28> storage;
  std::pmr::monotonic_buffer_resource memory(storage.data(), storage.size(),
                                             std::pmr::null_memory_resource());
  std::pmr::unordered_map<std::uint64_t, Step> steps(&memory);
  CodeRoom room;

  __asm__ volatile("xsave %0" : "+m"(guest.vectors) : "a"(0xE7), "d"(0));
  guest.general[kRsp] = reinterpret_cast<std::uint64_t>(&stack.back());
  guest.general[kRdi] = static_cast<std::uint64_t>(argc);
  guest.general[kRsi] = reinterpret_cast<std::uint64_t>(argv);
  for (auto address = reinterpret_cast<std::uint64_t>(function); address != 0;) {
    const Step& step =
        steps.try_emplace(address, address, room.near(address), memory).first->second;
    observer.beforeStep(address, footprintOf(step));
    guest.code = step.code;
    if (step.following.address != address) pqcppEnterGuest();
    address = interpret(step.following, observer);
  }
  return static_cast<int>(guest.general[kRax]);
}

}  // namespace pqcpp::test
