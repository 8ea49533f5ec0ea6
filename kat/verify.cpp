#include "kat/verify.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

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

/// Schemes can share sizes, and even keys, and the record may be damaged. So this takes the scheme
/// whose answers agree with it the longest, among those with a key of its size.
Scheme identify(const Record& record) {
  const std::size_t pkBytes = record.require("pk").value.size() / 2;
  const std::size_t skBytes = record.require("sk").value.size() / 2;
  std::optional<Scheme> best;
  std::size_t bestScore = 0;
  for (const Scheme& scheme : Scheme::All()) {
    if (scheme.PublicKeyLength() != pkBytes && scheme.PrivateKeyLength() != skBytes) continue;
    if ((scheme.Kind() == CryptoPP::PQC::SchemeKind::Signature) != (record.find("msg") != nullptr))
      continue;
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
  throw FormatError("no scheme in this build has a public key of " + std::to_string(pkBytes) +
                    " bytes and a private key of " + std::to_string(skBytes));
}

void compare(const Scheme& scheme, const Record& given, const Record& computed) {
  for (const Field& field : computed.fields) static_cast<void>(given.require(field.name));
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

std::size_t verifyDigests(const Scheme& scheme, const std::vector<Digest>& digests) {
  StandardRequests requests(scheme);
  CryptoPP::SHA256 hash;
  std::size_t records = 0;
  for (const Digest& digest : digests) {
    for (; records < digest.records; ++records) {
      const std::string text = respond(scheme, requests.next()).text();
      hash.Update(reinterpret_cast<const CryptoPP::byte*>(text.data()), text.size());
    }
    if (const std::string computed = hexDigest(hash); computed != digest.sha256) {
      throw Mismatch("records 0 to " + std::to_string(records - 1) + " have SHA-256 " + computed +
                     ", but the official ones have " + std::string(digest.sha256));
    }
  }
  return records;
}

VerifiedFile verifyFile(std::istream& file) {
  RecordReader reader(file);
  std::optional<Record> record = reader.next();
  VerifiedFile result{identify(record.value()), 0};
  for (; record; record = reader.next(), ++result.records) {
    compare(result.scheme, *record, respond(result.scheme, *record));
  }
  return result;
}

}  // namespace pqcpp::kat
