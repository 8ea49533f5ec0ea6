#include "tools/raw_keys.h"

#include <stdexcept>
#include <string>
#include <variant>

#include "tools/describe.h"
#include "tools/file_kinds.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
using CryptoPP::SecByteBlock;

/// The library judges the lengths, as some schemes have a private key in two.
template <PQC::SchemeKind kKind>
std::optional<PQC::AnyKey> keyOfLength(const PQC::Scheme& scheme, const SecByteBlock& bytes) {
  if (bytes.size() == scheme.PublicKeyLength())
    return PQC::RuntimePublicKey<kKind>::FromBytes(scheme, bytes);
  try {
    return PQC::RuntimePrivateKey<kKind>::FromBytes(scheme, bytes);
  } catch (const CryptoPP::InvalidArgument&) {
    if (bytes.size() == scheme.SeedLength())
      return PQC::RuntimePrivateKey<kKind>::FromSeed(scheme, bytes);
  }
  try {  // The length of a composite's RSA key depends on its exponent.
    return PQC::RuntimePublicKey<kKind>::FromBytes(scheme, bytes);
  } catch (const CryptoPP::InvalidArgument&) {
    return std::nullopt;
  }
}

std::string faultOf(const PQC::Scheme& scheme, const SecByteBlock& bytes) {
  if (const FileKind kind = kindOfFile(bytes); kind != FileKind::kUnknown)
    return std::string("it holds ") + describe(kind) + ", not raw bytes; leave out --scheme";
  if (isText(bytes)) {
    return "this is text, not a raw key; `xxd -r -p` decodes hexadecimal, and `base64 -d` Base64";
  }
  const bool endsLine = !bytes.empty() && bytes[bytes.size() - 1] == '\n';
  return "a raw key of " + scheme.Name() + " has " + std::to_string(scheme.PublicKeyLength()) +
         " bytes if public, " + std::to_string(scheme.PrivateKeyLength()) + " if private and " +
         std::to_string(scheme.SeedLength()) + " as a seed, but this has " +
         std::to_string(bytes.size()) + (endsLine ? ", the last of which is a line end" : "");
}

}  // namespace

PQC::AnyKey decodeRawKey(const PQC::Scheme& scheme, const SecByteBlock& bytes) {
  // With state, only a public key is ever raw, and its parameters give its length.
  if (scheme.Has(PQC::SchemeFeature::Stateful) && kindOfFile(bytes) == FileKind::kUnknown &&
      !isText(bytes)) {
    return PQC::VerifyingKey::FromBytes(scheme, bytes);
  }
  // Any bytes are a seed, so the 64 digits of one seed would pass for another.
  if (!isAscii(bytes) && !scheme.Has(PQC::SchemeFeature::Stateful)) {
    const auto decode =
        isKem(scheme) ? keyOfLength<PQC::SchemeKind::KEM> : keyOfLength<PQC::SchemeKind::Signature>;
    if (const auto key = decode(scheme, bytes)) return *key;
  }
  throw std::runtime_error(faultOf(scheme, bytes));
}

void requireKnownHalf(const PQC::Scheme& scheme, std::size_t length) {
  if (scheme.Has(PQC::SchemeFeature::Stateful) || length != scheme.PublicKeyLength() ||
      (length != scheme.SeedLength() && length != scheme.PrivateKeyLength()))
    return;
  throw std::runtime_error(std::to_string(length) + " raw bytes of " + scheme.Name() +
                           " can be a public key or a secret; only verify and encap take them");
}

SecByteBlock encodeRawKey(const PQC::PrivateKeyBase& key, std::optional<PQC::PrivateKeyForm> form) {
  if (form == PQC::PrivateKeyForm::Both)
    throw std::runtime_error("a raw key is the seed or the expanded key, not both");
  SecByteBlock bytes = form == PQC::PrivateKeyForm::Seed ? key.ToSeed() : key.ToBytes();
  const auto isSame = [&](const PQC::KeyBase& read) { return read.ToBytes() == key.ToBytes(); };
  if (std::visit(isSame, decodeRawKey(key.GetScheme(), bytes))) return bytes;
  throw std::runtime_error("this form of " + key.AlgorithmName() +
                           " has the length of another, so it would be read as a different key");
}

}  // namespace pqcpp::tools
