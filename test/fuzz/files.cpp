// Files that people bring: keys in DER and PEM, and NIST's response files.
#include <cryptopp/asn.h>
#include <cryptopp/filters.h>
#include <cryptopp/mersenne.h>

#include <set>
#include <sstream>

#include "kat/generate.h"
#include "kat/records.h"
#include "kat/verify.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

constexpr std::string_view kPassword = "fuzz";

Buffer saved(const CryptoPP::CryptoMaterial& key) {
  Buffer encoding;
  CryptoPP::VectorSink sink(encoding);
  key.Save(sink);
  return encoding;
}

template <PQC::SchemeKind kKind>
void addKeyFiles(std::vector<Buffer>& files, const PQC::Scheme& scheme, bool asPem) {
  CryptoPP::MT19937ar rng;
  const PQC::RuntimePrivateKey<kKind> key(rng, scheme);
  const PQC::RuntimePublicKey<kKind> publicKey(key);
  files.push_back(asPem ? copyOf("A title\r\n" + publicKey.ToPEM()) : saved(publicKey));
  std::vector forms{PQC::SaveOptions(), PQC::SaveOptions().Password(kPassword, 1)};
  if (scheme.Family().starts_with("ML-")) {
    forms.push_back(PQC::SaveOptions().Form(PQC::PrivateKeyForm::Expanded));
    forms.push_back(PQC::SaveOptions().Form(PQC::PrivateKeyForm::Both));
  }
  for (const PQC::SaveOptions& form : forms) {
    CryptoPP::VectorSink sink(files.emplace_back());
    if (asPem) {
      files.back() = copyOf(key.ToPEM(form, rng));
    } else {
      key.Save(sink, form, rng);
    }
  }
}

/// Bouncy Castle's layout of an sntrup761 key, which pqcpp writes only for a key that came in it.
Buffer keyInParts() {
  CryptoPP::MT19937ar rng;
  const CryptoPP::SecByteBlock key = PQC::Sntrup761::PrivateKey(rng).ToBytes();
  Buffer file;
  CryptoPP::VectorSink sink(file);
  CryptoPP::DERSequenceEncoder info(sink);
  CryptoPP::DEREncodeUnsigned(info, 0U);
  CryptoPP::DERSequenceEncoder algorithm(info);
  (CryptoPP::OID(1) + 3 + 6 + 1 + 4 + 1 + 22554 + 5 + 7 + 2 + 2).DEREncode(algorithm);
  algorithm.MessageEnd();
  CryptoPP::DERGeneralEncoder field(info, CryptoPP::OCTET_STRING);
  CryptoPP::DERSequenceEncoder parts(field);
  std::size_t start = 0;
  for (const std::size_t size : {191U, 191U, 1158U, 191U, 32U}) {
    CryptoPP::DEREncodeOctetString(parts, &key[start], size);
    start += size;
  }
  parts.MessageEnd();
  field.MessageEnd();
  info.MessageEnd();
  return file;
}

std::vector<Buffer> keyFiles(bool asPem) {
  std::vector<Buffer> files;
  std::set<std::string> families;
  for (const PQC::Scheme& scheme : schemes()) {
    if (scheme.PublicKeyLength() > 10'000 || !families.insert(scheme.Family()).second) continue;
    (scheme.Kind() == PQC::SchemeKind::KEM
         ? addKeyFiles<PQC::SchemeKind::KEM>
         : addKeyFiles<PQC::SchemeKind::Signature>)(files, scheme, asPem);
  }
  if (asPem) {
    Buffer utf16{0xFF, 0xFE};
    for (const std::uint8_t character : files.at(1)) utf16.insert(utf16.end(), {character, 0});
    files.push_back(utf16);
  } else {
    files.push_back(keyInParts());
  }
  return files;
}

void loadKey(const Buffer& file) {
  const auto options = PQC::LoadOptions().Password(kPassword).MaxIterations(16).AllowBroken();
  const auto survivesSaving = [&]<class Key>(const Key& key) noexcept {
    require(saved(Key::FromPEM(key.ToPEM(), options)) == saved(key),
            "a key that loads survives saving");
  };
  std::visit(survivesSaving, PQC::LoadKey(file, options));
}

/// Load() reads a stream, which LoadKey() does not.
void loadStream(const Buffer& file) {
  CryptoPP::ArraySource source(file.data(), file.size(), true);
  try {
    PQC::MLKEM512::PrivateKey().Load(source);
  } catch (const CryptoPP::Exception&) {
    loadKey(file);
  }
}

std::vector<Buffer> responseFiles() {
  std::vector<Buffer> files;
  for (const char* name : {"Kyber512", "LightSaber", "Dilithium2", "HAETAE2"}) {
    const PQC::Scheme scheme = PQC::Scheme::Find(name);
    kat::StandardRequests requests(scheme);
    std::string text = "# A comment\n\n";
    for (int record = 0; record < 2; ++record) {
      text += kat::respond(scheme, requests.next()).text() + '\n';
      files.push_back(copyOf(text));
    }
  }
  return files;
}

void verifyResponses(const Buffer& file) {
  std::istringstream text({file.begin(), file.end()});
  try {
    require(kat::verifyFile(text, [](std::size_t /*record*/) {}).records != 0,
            "a file that passes has a record");
  } catch (const kat::FormatError& error) {
    require(*error.what() != '\0', "a refusal has a message");
  } catch (const kat::Mismatch& error) {
    require(*error.what() != '\0', "a mismatch has a message");
  }
}

[[maybe_unused]] const bool kAdded = add("der", {[] { return keyFiles(false); }, loadStream}) &&
                                     add("pem", {[] { return keyFiles(true); }, loadKey}) &&
                                     add("rsp", {responseFiles, verifyResponses});

}  // namespace
}  // namespace pqcpp::fuzz
