#include <cryptopp/asn.h>
#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include "encoding/error.h"
#include "pqcpp/state_store.h"
#include "state/durable_file.h"
#include "state/ledger.h"
#include "state/state_file.h"

namespace CryptoPP::PQC {
namespace {

namespace fs = std::filesystem;
using pqcpp::bytesOf;
using pqcpp::state::Ledger;
using pqcpp::state::LockedFile;
using Opening = LockedFile::Opening;
using Readers = LockedFile::Readers;

#if defined(_WIN32)
constexpr const char* kHomeVariable = "LOCALAPPDATA";
constexpr const char* kLedgersAtHome = "pqcpp";
#else
constexpr const char* kHomeVariable = "HOME";
constexpr const char* kLedgersAtHome = ".local/state/pqcpp";
#endif

/// A relative path does not count, as the XDG Base Directory Specification says.
fs::path folderIn(const char* variable) {
  const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
  return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path defaultLedgerFolder() {
  if (const fs::path state = folderIn("XDG_STATE_HOME"); !state.empty()) return state / "pqcpp";
  const fs::path home = folderIn(kHomeVariable);
  return home.empty() ? home : home / kLedgersAtHome;
}

/// Runs `step`, and puts the file's name before the reason for any failure.
template <class Step>
auto naming(const std::string& file, const char* failure, const Step& step) {
  try {
    return step();
  } catch (const std::system_error& error) {
    const std::string reason = error.code() == std::errc::invalid_seek ? "it is not a regular file"
                                                                       : error.code().message();
    throw Exception(Exception::IO_ERROR, file + ": " + failure + ": " + reason);
  }
}

constexpr const char* kCannotCreate = "cannot create the key file";
constexpr const char* kCannotRead = "cannot read the key file";
constexpr const char* kCannotUpdate = "cannot update the key file, as each signature must";
constexpr const char* kCannotRecord = "cannot keep the ledger of spent indices";

void makeLedgerFolder(const std::string& folder) {
  if (folder.empty()) {
    throw Exception(Exception::IO_ERROR, std::string(kCannotRecord) +
                                             ": neither XDG_STATE_HOME nor " + kHomeVariable +
                                             " is set to an absolute path");
  }
  naming(folder, kCannotRecord, [&] { pqcpp::state::makeFolder(folder); });
}

/// Its name is the key's fingerprint.
std::string ledgerOf(const SigningState& state, const std::string& folder) {
  std::string name;
  SHA256 hash;
  const ArraySource source(state.publicKey, state.publicKey.size(), true,
                           new HashFilter(hash, new HexEncoder(new StringSink(name), false)));
  return (fs::path(folder) / name).string();
}

Ledger decodeLedger(const std::string& file, const SecByteBlock& contents) {
  try {
    return Ledger(bytesOf(contents));
  } catch (const pqcpp::encoding::Error& error) {
    throw BERDecodeErr(file + ": cannot read the ledger of spent indices: " + error.what() +
                       "; remove it only if no copy of the key is newer than the one in use");
  }
}

SigningState decodeState(const std::string& file, const SecByteBlock& contents) {
  try {
    return SigningState::Decode(contents);
  } catch (const BERDecodeErr& error) {
    throw BERDecodeErr(file + ": " + error.GetWhat());
  }
}

}  // namespace

StateStore::~StateStore() = default;

FileStore::FileStore(const std::string& path, const std::string& ledgerFolder) {
  if (path.empty()) throw InvalidArgument("FileStore: the path is empty");
  naming(path, "cannot find its folder", [&] {  // The working directory may change later.
    m_path = fs::absolute(path).string();
    m_ledgerFolder =
        (ledgerFolder.empty() ? defaultLedgerFolder() : fs::absolute(ledgerFolder)).string();
  });
}

void FileStore::CheckCreate() {
  naming(m_path, kCannotCreate, [&] {
    LockedFile file(m_path, m_mayReplace && fs::exists(m_path) ? Opening::kAny : Opening::kNew);
    file.stage(ByteView(m_path), Readers::kOwnerAlone);  // A disk that is full takes no byte.
  });
}

void FileStore::Create(const SigningState& state) {
  naming(m_path, kCannotCreate, [&] {
    LockedFile file(m_path, m_mayReplace && fs::exists(m_path) ? Opening::kAny : Opening::kNew);
    file.stage(bytesOf(state.Encode()), Readers::kOwnerAlone);
    file.commit();
  });
}

SigningState FileStore::Read() {
  const SecByteBlock contents = naming(m_path, kCannotRead, [&] {
    if (auto found = pqcpp::state::readIfPresent(m_path)) return *found;
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  });
  SigningState state = decodeState(m_path, contents);
  if (m_ledgerFolder.empty()) return state;
  const std::string path = ledgerOf(state, m_ledgerFolder);
  const auto record =
      naming(path, kCannotRecord, [&] { return pqcpp::state::readIfPresent(path); });
  if (record) state.next = decodeLedger(path, *record).nextOf({state.next, state.end});
  return state;
}

void FileStore::Update(const std::function<void(SigningState&)>& change) {
  const auto onKey = [&](const auto& step) { return naming(m_path, kCannotUpdate, step); };
  LockedFile file = onKey([&] { return LockedFile(m_path, Opening::kExisting); });
  const SecByteBlock contents = onKey([&] { return file.read(); });
  SigningState state = decodeState(m_path, contents);

  // Two copies of a key have two locks of their own, and this one in common.
  makeLedgerFolder(m_ledgerFolder);
  const std::string path = ledgerOf(state, m_ledgerFolder);
  const auto onLedger = [&](const auto& step) { return naming(path, kCannotRecord, step); };
  LockedFile record = onLedger([&] { return LockedFile(path, Opening::kAny); });
  Ledger ledger = decodeLedger(path, onLedger([&] { return record.read(); }));

  const word64 skipped = ledger.nextOf({state.next, state.end}) - state.next;
  state.next += skipped;
  change(state);
  ledger.note({state.next, state.end});

  // Both are on the disk before either counts, so a full disk wastes no index. The key's lock must
  // last to the end, so its file comes second.
  onKey([&] {
    file.stage(bytesOf(pqcpp::state::withState(bytesOf(contents), state)), Readers::kAsBefore);
  });
  onLedger([&] {
    record.stage(bytesOf(ledger.encode()), Readers::kAsBefore);
    record.commit();
  });
  onKey([&] { file.commit(); });
  m_skipped += skipped;
}

}  // namespace CryptoPP::PQC
