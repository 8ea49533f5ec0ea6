// The age format's conformance set (C2SP/CCTV). Each file has "name: value" lines, an empty line,
// and an age file.
#include <cryptopp/sha.h>
#include <cryptopp/zlib.h>

#include <filesystem>
#include <map>
#include <sstream>

#include "test/encryption/pump.h"

namespace pqcpp::test {
namespace {

namespace Age = PQC::Age;
using std::string;

struct Case {
  std::multimap<string, string> fields;
  string file;

  explicit Case(const string& text) {
    const std::size_t end = text.find("\n\n");
    std::istringstream lines(text.substr(0, end));
    for (string line; std::getline(lines, line);)
      fields.emplace(line.substr(0, line.find(": ")), line.substr(line.find(": ") + 2));
    file = text.substr(end + 2);
    if (field("compressed") == "zlib") file = pumped(CryptoPP::ZlibDecompressor(), file);
  }

  [[nodiscard]] string field(const string& name) const {
    return fields.contains(name) ? fields.lower_bound(name)->second : "";
  }

  /// Some cases fail before any key is tried, and name none.
  [[nodiscard]] Age::Keyring keys() const {
    Age::Keyring keys;
    for (const auto& [name, value] : fields) {
      if (name == "identity") keys.AddText(value);
    }
    if (fields.contains("passphrase"))
      return keys.SetPassphrase(Age::Passphrase(field("passphrase")));
    return keys.IdentityCount() != 0 ? keys : keys.Add(Age::Identity(PQC::SystemRNG()));
  }
};

/// The set's name for a failure. The first phrase that a message has decides.
string verdictOf(const string& message) {
  for (const auto& [phrase, verdict] : {std::pair{"MAC is wrong", "HMAC failure"},
                                        {"armor is damaged", "armor failure"},
                                        {"armor has no END", "armor failure"},
                                        {"nor -----BEGIN", "armor failure"},
                                        {"header", "header failure"},
                                        {"not an age file", "header failure"},
                                        {"version", "header failure"},
                                        {"chunk", "payload failure"}}) {
    if (message.find(phrase) != string::npos) return verdict;
  }
  return message;
}

string verdictOn(const Case& given, string& released, std::size_t piece) {
  try {
    Age::DecryptionFilter filter(given.keys());
    pump(filter, given.file, released, piece);
    return "success";
  } catch (const Age::NoMatchingIdentity&) {
    return "no match";
  } catch (const CryptoPP::InvalidCiphertext& error) {
    return verdictOf(error.what());
  }
}

TEST(AgeConformance, EveryFileGivesItsVerdictAndReleasesExactlyItsPayload) {
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PQCPP_AGE_CONFORMANCE)) {
    if (entry.path().extension() == ".md") continue;  // The set's licence.
    SCOPED_TRACE(entry.path().filename().string());
    const Case given(readFile(entry.path().string()));
    for (const std::size_t piece : {SIZE_MAX, std::size_t{61}}) {
      string released;
      EXPECT_EQ(verdictOn(given, released, piece), given.field("expect"));
      if (given.fields.contains("payload")) {
        EXPECT_EQ(digest(CryptoPP::SHA256(), copyOf(released)), fromHex(given.field("payload")));
      } else {
        EXPECT_EQ(released.size(), 0U);
      }
    }
    ++files;
  }
  EXPECT_EQ(files, 143U);
}

}  // namespace
}  // namespace pqcpp::test
