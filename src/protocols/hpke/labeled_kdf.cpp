#include "protocols/hpke/labeled_kdf.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "common/base/text.h"
#include "common/keccak/xof.h"

namespace pqcpp::hpke {
namespace {

using CryptoPP::InvalidArgument;

constexpr std::string_view kVersion = "HPKE-v1";
constexpr std::size_t kMostInTwoBytes = 0xFFFF;

/// I2OSP(value, 2)
template <class Value>
ByteArray<2> twoBytes(Value value) {
  const auto number = static_cast<std::uint16_t>(value);
  return {static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)};
}

SecByteBlock concat(std::initializer_list<Bytes> parts) {
  std::size_t size = 0;
  for (const Bytes part : parts) size += part.size();
  SecByteBlock whole(size);
  MutableBytes rest = bytesOf(whole);
  for (const Bytes part : parts) rest = append(rest, part);
  return whole;
}

}  // namespace

void requireFits(KDF kdf, const Agreed& agreed) {
  if (!xofOf(kdf)) return;
  for (const auto& [role, bytes] : {std::pair("info", agreed.info),
                                    {"pre-shared key", agreed.psk},
                                    {"pre-shared key's identifier", agreed.pskId}}) {
    if (bytes.size() <= kMostInTwoBytes) continue;
    throw InvalidArgument("HPKE: with " + std::string(nameOf(kdf)) + ", the " + role +
                          " may have at most 65535 bytes, but has " + std::to_string(bytes.size()));
  }
}

LabeledKdf::LabeledKdf(KDF kdf, std::uint16_t kemId, Backend backend)
    : kdf_(kdf), suiteId_(concat({asBytes("KEM"), twoBytes(kemId)})), backend_(backend) {}

LabeledKdf::LabeledKdf(KDF kdf, std::uint16_t kemId, AEAD aead, Backend backend)
    : kdf_(kdf),
      suiteId_(concat({asBytes("HPKE"), twoBytes(kemId), twoBytes(kdf), twoBytes(aead)})),
      backend_(backend) {}

SecByteBlock LabeledKdf::extract(Bytes salt, std::string_view label, Bytes ikm) const {
  return Hkdf(kdf_).extract(salt, {asBytes(kVersion), bytesOf(suiteId_), asBytes(label), ikm});
}

SecByteBlock LabeledKdf::expand(Bytes prk, std::string_view label, Bytes info,
                                std::size_t length) const {
  return Hkdf(kdf_).expand(
      prk, {twoBytes(length), asBytes(kVersion), bytesOf(suiteId_), asBytes(label), info}, length);
}

SecByteBlock LabeledKdf::derive(Bytes ikm, std::string_view label, Bytes context,
                                std::size_t length) const {
  const std::optional<keccak::Xof> xof = xofOf(kdf_);
  if (!xof) trap();
  requireWithin(kdf_, length, kMostInTwoBytes);
  SecByteBlock output(length);
  operationsFor<keccak::XofOperations>(backend_).derive(
      *xof, bytesOf(output),
      {ikm, asBytes(kVersion), bytesOf(suiteId_), twoBytes(label.size()), asBytes(label),
       twoBytes(length), context});
  return output;
}

Secrets LabeledKdf::combineSecrets(Bytes sharedSecret, const Agreed& agreed,
                                   std::size_t keyBytes) const {
  requireFits(kdf_, agreed);
  const auto& [info, psk, pskId] = agreed;
  constexpr std::uint8_t kModeBase = 0;
  constexpr std::uint8_t kModePsk = 1;
  const ByteArray<1> mode{psk.empty() ? kModeBase : kModePsk};
  const std::size_t nonceBytes = keyBytes == 0 ? 0 : Aead::kNonceBytes;

  if (xofOf(kdf_)) {
    const SecByteBlock secrets =
        concat({twoBytes(psk.size()), psk, twoBytes(sharedSecret.size()), sharedSecret});
    const SecByteBlock context =
        concat({mode, twoBytes(pskId.size()), pskId, twoBytes(info.size()), info});
    const SecByteBlock secret = derive(bytesOf(secrets), "secret", bytesOf(context),
                                       keyBytes + nonceBytes + hashBytes(kdf_));
    Bytes rest = bytesOf(secret);
    return {concat({take(rest, keyBytes)}), concat({take(rest, nonceBytes)}), concat({rest})};
  }

  const SecByteBlock context = concat(
      {mode, bytesOf(extract({}, "psk_id_hash", pskId)), bytesOf(extract({}, "info_hash", info))});
  const SecByteBlock secret = extract(sharedSecret, "secret", psk);
  return {expand(bytesOf(secret), "key", bytesOf(context), keyBytes),
          expand(bytesOf(secret), "base_nonce", bytesOf(context), nonceBytes),
          expand(bytesOf(secret), "exp", bytesOf(context), hashBytes(kdf_))};
}

SecByteBlock LabeledKdf::exportSecret(Bytes exporterSecret, Bytes exporterContext,
                                      std::size_t length) const {
  return xofOf(kdf_) ? derive(exporterSecret, "sec", exporterContext, length)
                     : expand(exporterSecret, "sec", exporterContext, length);
}

}  // namespace pqcpp::hpke
