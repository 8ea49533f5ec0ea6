#include "kat/verify.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "kat/generate.h"
#include "kat/records.h"

namespace pqcpp::kat {
namespace {

using CryptoPP::PQC::Scheme;

std::string hexDigest(CryptoPP::SHA256 hash) {
  std::array<CryptoPP::byte, CryptoPP::SHA256::DIGESTSIZE> digest{};
  hash.Final(digest.data());
  std::string hex;
  const CryptoPP::ArraySource pipeline(
      digest.data(), digest.size(), true,
      new CryptoPP::HexEncoder(new CryptoPP::StringSink(hex), false));
  return hex;
}

/// The number of leading digits that two values share.
std::size_t commonPrefix(const std::string& a, const std::string& b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

constexpr std::array<const char*, 2> kKeyFields{"pk", "sk"};
constexpr std::size_t kFewCandidates = 4;

std::size_t lengthOf(const Record& record, const char* name) {
  return record.find(name) == nullptr ? 0 : record.require(name).value.size() / 2;
}

/// By either key, as the other may be damaged. Without keys, by the ciphertext or the signature.
bool hasSizesOf(const Scheme& scheme, const Record& record) {
  if (scheme.Has(CryptoPP::PQC::SchemeFeature::Stateful)) return false;
  const bool signs = record.find("msg") != nullptr;
  if ((scheme.Kind() == CryptoPP::PQC::SchemeKind::Signature) != signs) return false;
  const std::size_t pkBytes = lengthOf(record, "pk");
  const std::size_t skBytes = lengthOf(record, "sk");
  if (pkBytes != 0 || skBytes != 0)
    return scheme.PublicKeyLength() == pkBytes || recordedPrivateKeyBytes(scheme) == skBytes;
  if (record.find("siglen") != nullptr)
    return hasDetachedRecords(scheme) && scheme.SignatureLength() == record.number("siglen");
  return signs ? scheme.SignedMessageLength(record.number("mlen")) == record.number("smlen")
               : scheme.CiphertextLength() == record.require("ct").value.size() / 2;
}

/// Sixteen hash-based sets have keys of one size, and sign slowly. An undamaged record shows which
/// of them are worth signing with.
bool signsLike(const Scheme& scheme, const Record& record) {
  const std::size_t pkBytes = scheme.PublicKeyLength();
  return record.find("smlen") != nullptr && lengthOf(record, "pk") == pkBytes &&
         scheme.SignedMessageLength(record.number("mlen")) == record.number("smlen") &&
         publicKeyFor(scheme, record) == record.bytes("pk", pkBytes);
}

std::vector<Scheme> candidatesFor(const Record& record) {
  std::vector<Scheme> sized = Scheme::All();
  std::erase_if(sized, [&](const Scheme& scheme) { return !hasSizesOf(scheme, record); });
  if (sized.size() <= kFewCandidates) return sized;
  std::vector<Scheme> likely = sized;
  std::erase_if(likely, [&](const Scheme& scheme) { return !signsLike(scheme, record); });
  return likely.empty() ? sized : likely;
}

/// Schemes can share sizes, and even keys, and the record may be damaged. So this takes the scheme
/// whose answers agree with it the longest, among those of its sizes.
Scheme identify(const Record& record) {
  std::optional<Scheme> best;
  std::size_t bestScore = 0;
  for (const Scheme& scheme : candidatesFor(record)) {
    const Record computed = respond(scheme, record);
    if (computed.text() == record.text()) return scheme;
    std::size_t score = 0;
    for (const Field& field : computed.fields) {
      if (const Field* given = record.find(field.name))
        score += commonPrefix(field.value, given->value);
    }
    if (score > bestScore) {
      best = scheme;
      bestScore = score;
    }
  }
  if (best) return *best;
  throw FormatError("no scheme in this build has a public key of " +
                    std::to_string(lengthOf(record, "pk")) + " bytes and a private key of " +
                    std::to_string(lengthOf(record, "sk")));
}

void compare(const Scheme& scheme, const Record& given, const Record& computed,
             const std::vector<std::string>& omitted) {
  for (const Field& field : computed.fields) {
    if (std::ranges::count(omitted, field.name) == 0) static_cast<void>(given.require(field.name));
  }
  for (const Field& field : given.fields) {
    const std::string where =
        "line " + std::to_string(field.line) + ": " + given.label() + ", field " + field.name;
    const Field* answer = computed.find(field.name);
    if (answer == nullptr) throw FormatError(where + ": " + scheme.Name() + " has no such field");
    if (field.name == "count" || field.value == answer->value) continue;

    const std::size_t agreed = commonPrefix(field.value, answer->value);
    if (given.endsFile && &field == &given.fields.back() && agreed == field.value.size()) {
      throw FormatError(where + ": the file is cut short");
    }
    const auto shown = [&](const std::string& value) {
      return agreed < value.size() ? value.substr(agreed / 2 * 2, 16) : "nothing";
    };
    throw Mismatch(where + ": differs from " + scheme.Name() + " at byte " +
                   std::to_string(agreed / 2) + ": the file has " + shown(field.value) +
                   ", computed " + shown(answer->value));
  }
}

}  // namespace

std::size_t verifyDigests(const Scheme& scheme, const std::vector<Digest>& digests,
                          const OnRecord& onRecord) {
  StandardRequests requests(scheme);
  CryptoPP::SHA256 hash;
  std::size_t records = 0;
  for (const Digest& digest : digests) {
    for (; records < digest.records; ++records) {
      onRecord(records + 1);
      const std::string text = respond(scheme, requests.next()).text();
      hash.Update(reinterpret_cast<const CryptoPP::byte*>(text.data()), text.size());
    }
    if (const std::string computed = hexDigest(hash); computed != digest.sha256) {
      throw Mismatch("records 0 to " + std::to_string(records - 1) + " have SHA-256 " + computed +
                     ", but the listed ones have " + std::string(digest.sha256));
    }
  }
  return records;
}

VerifiedFile verifyFile(std::istream& file, const OnRecord& onRecord) {
  RecordReader reader(file);
  std::optional<Record> record = reader.next();
  VerifiedFile result{identify(record.value()), 0, {}};
  for (const char* name : kKeyFields) {
    if (record->find(name) == nullptr) result.omitted.emplace_back(name);
  }
  for (; record; record = reader.next()) {
    onRecord(++result.records);
    compare(result.scheme, *record, respond(result.scheme, *record), result.omitted);
  }
  return result;
}

}  // namespace pqcpp::kat
