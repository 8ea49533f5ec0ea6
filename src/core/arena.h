// The memory that a core is given, and the ways to use it. A core has no other but its stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"
#include "common/base/wipe.h"

#if defined(PQCPP_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
#endif

namespace pqcpp {

/// Hands out one block from its start. The descriptor states how much each operation takes, as a
/// sum of bytesFor(). Taking more is a bug, and stops the program.
class Arena {
 public:
  /// Of the block, and of everything in it.
  static constexpr std::size_t kAlignment = kVectorAlignment;

  template <class Element>
  static constexpr std::size_t bytesFor(std::size_t count = 1) {
    static_assert(alignof(Element) <= kAlignment);
    return ((count * sizeof(Element) + kAlignment - 1) & ~(kAlignment - 1)) + kGuardBytes;
  }

  explicit Arena(MutableBytes block) : block_(block) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { giveBackFrom(0); }

  /// Uninitialised elements, until the innermost Scope ends.
  template <class Element>
  std::span<Element> take(std::size_t count) {
    static_assert(std::is_trivial_v<Element>);
    return {static_cast<Element*>(claim<Element>(count)), count};
  }

  /// One object, likewise. Without arguments it is not zeroed. Its destructor is never run.
  template <class Object, class... Arguments>
  Object& make(Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      return *new (claim<Object>(1)) Object;
    } else {
      return *new (claim<Object>(1)) Object(std::forward<Arguments>(arguments)...);
    }
  }

  /// All that is not taken, for a later arena to go on with.
  [[nodiscard]] MutableBytes unused() const { return block_.subspan(used_); }

  /// Gives back all that is taken during its life, and wipes that if kIsSecret.
  template <bool kIsSecret>
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), start_(arena.used_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      const MutableBytes taken = arena_.giveBackFrom(start_);
      if constexpr (kIsSecret) wipe(taken);
    }

   private:
    Arena& arena_;
    std::size_t start_;
  };
  using PublicScope = Scope<false>;
  using SecretScope = Scope<true>;

 private:
  // AddressSanitizer sees a run from one object into the next only if there is a gap.
#if defined(PQCPP_ADDRESS_SANITIZER)
  static constexpr std::size_t kGuardBytes = kAlignment;
  static void forbid(Bytes gap) { __asan_poison_memory_region(gap.data(), gap.size()); }
  static void allow(Bytes bytes) { __asan_unpoison_memory_region(bytes.data(), bytes.size()); }
#else
  static constexpr std::size_t kGuardBytes = 0;
  static void forbid(Bytes /*gap*/) {}
  static void allow(Bytes /*bytes*/) {}
#endif

  template <class Element>
  void* claim(std::size_t count) {
    const std::size_t size = bytesFor<Element>(count);
    if (size > block_.size() - used_) trap();
    const MutableBytes room = block_.subspan(std::exchange(used_, used_ + size), size);
    forbid(room.subspan(count * sizeof(Element)));
    return std::assume_aligned<kAlignment>(room.data());
  }

  MutableBytes giveBackFrom(std::size_t start) {
    const MutableBytes taken = block_.first(std::exchange(used_, start)).subspan(start);
    allow(taken);
    return taken;
  }

  MutableBytes block_;
  std::size_t used_ = 0;
};

/// An object in an arena for the length of a scope, with whatever it takes from there. Its
/// destructor runs, so it keeps its secrets in Wiped<> members.
template <class Object>
class Scratch {
 public:
  template <class... Arguments>
  explicit Scratch(Arena& arena, Arguments&&... arguments)
      : scope_(arena), object_(arena.make<Object>(std::forward<Arguments>(arguments)...)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { object_.~Object(); }

  Object& operator*() const { return object_; }
  Object* operator->() const { return &object_; }

 private:
  Arena::PublicScope scope_;
  Object& object_;
};

/// An array in an arena that starts uninitialised, and is wiped and given back at its end.
template <class Element>
class SecretArray {
 public:
  SecretArray(Arena& arena, std::size_t size)
      : scope_(arena), elements_(arena.take<Element>(size)) {}

  [[nodiscard]] std::span<Element> all() { return elements_; }
  [[nodiscard]] std::span<const Element> all() const { return elements_; }

 private:
  Arena::SecretScope scope_;
  std::span<Element> elements_;
};

}  // namespace pqcpp
