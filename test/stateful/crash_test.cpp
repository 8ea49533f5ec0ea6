// A signer that dies, or whose disk fails, at each call that changes a file. This program's own
// definitions of those calls take the place of the C library's.
#include <cstddef>  // It defines __GLIBC__.

#if defined(__linux__) && defined(__GLIBC__)

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <set>

#include "test/stateful/stores.h"
#include "test/support/child.h"

namespace pqcpp::test {
namespace {

enum class Fault : std::uint8_t { kDeath, kFullDisk };

struct Plan {
  bool isArmed = false;
  Fault fault = Fault::kDeath;
  std::size_t callsLeft = 0;
  std::string calls;  ///< A letter each: w, s to synchronise a file, d a folder, r and u.
};
Plan plan;  // NOLINT(*-non-const-global-variables)

constexpr std::size_t kNever = 1000;

/// Whether the call goes ahead. A disk that is full stays so, but lets a file be removed.
bool goesAhead(char call) {
  if (!plan.isArmed) return true;
  plan.calls += call;
  if (plan.callsLeft != 0) return --plan.callsLeft, true;
  if (plan.fault == Fault::kDeath) _exit(0);
  errno = ENOSPC;
  return call == 'u';
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t write(int file, const void* bytes, std::size_t size) {
  // In parts, so that a fault also comes in the middle of a file.
  const iovec part{const_cast<void*>(bytes),  // NOLINT(*-const-cast)
                   plan.isArmed && size > 64 ? size / 4 * 3 : size};
  return goesAhead('w') ? writev(file, &part, 1) : -1;
}

extern "C" int fsync(int file) {
  struct stat status{};
  fstat(file, &status);
  return goesAhead(S_ISDIR(status.st_mode) ? 'd' : 's') ? (plan.isArmed ? 0 : fdatasync(file)) : -1;
}

extern "C" int rename(const char* from, const char* to) noexcept {
  return goesAhead('r') ? renameat(AT_FDCWD, from, AT_FDCWD, to) : -1;
}

extern "C" int unlink(const char* name) noexcept {
  return goesAhead('u') ? unlinkat(AT_FDCWD, name, 0) : -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace {

class Crash : public FolderTest {
 protected:
  /// Runs `action` with a fault at that call, and returns whether it came to its end.
  static bool survives(Fault fault, std::size_t call, const std::function<void()>& action) {
    const auto attempt = [&] {
      plan = {true, fault, call, ""};
      try {
        action();
      } catch (const CryptoPP::Exception& error) {
        plan.isArmed = false;
        EXPECT_NE(error.GetWhat().find("No space left"), std::string::npos) << error.what();
        return false;
      }
      plan.isArmed = false;
      return true;
    };
    // A child that dies exits with zero.
    return fault == Fault::kFullDisk ? attempt() : !holdsInChild([&] { return !attempt(); });
  }

  /// Without the ledger, so that the files alone must be right.
  [[nodiscard]] PQC::SigningState fileOf(const std::string& name) const {
    return PQC::SigningState::Decode(readFile(path(name)));
  }
};

TEST_F(Crash, BothFilesAreOnTheDiskBeforeEitherCountsAndBeforeTheSignature) {
  generate("key");
  const PQC::HSS::Signer signer(store("key"));
  signNext(signer);
  ASSERT_TRUE(survives(Fault::kFullDisk, kNever, [&] { signNext(signer); }));
  plan.calls.erase(std::unique(plan.calls.begin(), plan.calls.end()), plan.calls.end());
  EXPECT_EQ(plan.calls, "uwsuwsrdrd");
}

TEST_F(Crash, AtAnyCallOfSigningRepeatsNoIndexAndLeavesTheKeyUsable) {
  for (const Fault fault : {Fault::kDeath, Fault::kFullDisk}) {
    bool hasSurvived = false;
    std::size_t call = 0;
    for (; !hasSurvived; ++call) {
      ASSERT_LT(call, kNever);
      const std::string name = std::to_string(call) + (fault == Fault::kDeath ? "d" : "f");
      generate(name, kTwoLevels);
      // The next signature enters another tree, so its nodes are stored too.
      signNext(PQC::HSS::Signer(store(name), PQC::StatefulOptions().Batch(32)));
      hasSurvived = survives(fault, call, [&] { static_cast<void>(signWith(name)); });
      EXPECT_GE(fileOf(name).next, hasSurvived ? 33U : 32U);
      const std::uint64_t index = signWith(name);
      EXPECT_GE(index, hasSurvived ? 33U : 32U);
      EXPECT_LE(index, call < 5 ? 32U : 33U);
    }
    EXPECT_GT(call, 20U);
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    EXPECT_FALSE(entry.path().filename().string().starts_with('.')) << entry.path();
}

TEST_F(Crash, AtAnyCallOfASplitLeavesNoIndexInBothFiles) {
  for (const Fault fault : {Fault::kDeath, Fault::kFullDisk}) {
    bool hasSurvived = false;
    for (std::size_t call = 0; !hasSurvived; ++call) {
      ASSERT_LT(call, kNever);
      const std::string name = std::to_string(call) + (fault == Fault::kDeath ? "d" : "f");
      const std::string part = name + "-part";
      generate(name);
      hasSurvived =
          survives(fault, call, [&] { PQC::HSS::Signer(store(name)).Split(*store(part), 10); });
      const bool hasPart = std::filesystem::exists(path(part)) && !readFile(path(part)).empty();
      EXPECT_TRUE(hasPart || !hasSurvived);
      if (hasPart) {
        EXPECT_EQ(fileOf(name).next, 10U);
        EXPECT_EQ(signWith(part), 0U);
      }
      EXPECT_LE(signWith(name), 10U);
    }
  }
}

}  // namespace
}  // namespace pqcpp::test

#endif
