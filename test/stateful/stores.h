// What the tests of stateful signing share.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <optional>

#include "test/support/support.h"

namespace pqcpp::test {

inline constexpr const char* kOneLevel = "H5/W4";         ///< 32 signatures.
inline constexpr const char* kTwoLevels = "H5/W4,H5/W4";  ///< 1,024.
inline constexpr std::string_view kMessage = "firmware";

/// Of a signature of either, by RFC 8554, section 6.2.
inline std::uint64_t indexOf(PQC::ByteView signature) {
  constexpr std::size_t kLmsBytes = 12 + 32 * (67 + 1 + 5);
  const std::uint64_t top = signature.data()[3] == 0 ? 0 : signature.data()[7];
  return 32 * top + signature.data()[signature.size() - kLmsBytes + 3];
}

/// Signs, verifies, and returns the index.
inline std::uint64_t signNext(const PQC::StatefulSignerBase& signer) {
  const auto signature = signer.Sign(CryptoPP::NullRNG(), kMessage);
  if (!PQC::Verifier(signer.GetPublicKey()).Verify(kMessage, signature))
    throw std::logic_error("the signature is not valid");
  return indexOf(signature);
}

/// A user's own store.
struct MemoryStore : PQC::StateStore {
  struct Failure {};

  void CheckCreate() override {
    if (state) throw Failure();
  }
  void Create(const PQC::SigningState& first) override { state = first; }
  PQC::SigningState Read() override {
    const std::scoped_lock lock(mutex);
    return state.value();
  }
  void Update(const std::function<void(PQC::SigningState&)>& change) override {
    const std::scoped_lock lock(mutex);
    PQC::SigningState changed = state.value();
    change(changed);
    if (isFailing) throw Failure();
    state = changed;
    ++updates;
  }

  std::mutex mutex;
  std::optional<PQC::SigningState> state;
  int updates = 0;
  bool isFailing = false;
};

/// Each test has an empty folder, for key files and for the ledgers of its own account.
class FolderTest : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string path(const std::string& name) const { return (folder / name).string(); }
  [[nodiscard]] auto store(const std::string& name, const std::string& account = "ledgers") const {
    return std::make_shared<PQC::FileStore>(path(name), path(account));
  }
  void generate(const std::string& name, const char* parameters = kOneLevel) {
    const PQC::HSS::Signer made(store(name), rng, parameters);
  }
  [[nodiscard]] std::uint64_t signWith(const std::string& name,
                                       const std::string& account = "ledgers") const {
    return signNext(PQC::HSS::Signer(store(name, account)));
  }
  void write(const std::string& name, const std::string& contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
  }
  void copy(const std::string& from, const std::string& to) const {
    write(to, readFile(path(from)));
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() /
      ("pqcpp-" + std::to_string(PQC::SystemRNG().GenerateWord32()));
  SeededRng rng;
};

}  // namespace pqcpp::test
